package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.stampede.common.api.Json;
import dev.stampede.common.catalog.UnitsSold;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Plays the order service's list of units sold. */
final class OrderStub {

    private final HttpServer server;
    private volatile List<UnitsSold> totals = List.of();

    OrderStub() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext(UnitsSold.PATH, exchange -> {
            try (exchange) {
                byte[] body = Json.write(totals).getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void hasSold(UnitsSold... totals) {
        this.totals = List.of(totals);
    }
}
