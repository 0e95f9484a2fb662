package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.ProductRename;
import dev.stampede.contracts.catalog.UnitsSold;
import dev.stampede.contracts.inventory.StockChange;
import dev.stampede.contracts.inventory.StockLevel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Plays the order service: its list of units sold, and its stock. It plays seckill too, with its renames and its sales. */
final class OrderStub {

    /** A request with this stock in it gets a 503. */
    static final long REFUSED_STOCK = 666_666_666;

    final Map<Long, Long> stock = new ConcurrentHashMap<>();
    final Set<Long> renamed = ConcurrentHashMap.newKeySet();
    final Set<Long> inSales = ConcurrentHashMap.newKeySet();
    volatile boolean down;

    /** What happens just after the catalog's next read of the stock. */
    final AtomicReference<Runnable> afterRead = new AtomicReference<>(() -> {});

    private final Map<Long, Long> revisions = new ConcurrentHashMap<>();

    private final HttpServer server;
    private volatile List<UnitsSold> totals = List.of();

    OrderStub() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        serve("/internal/units-sold", _ -> totals);
        serve("/internal/products-in-sales", _ -> inSales);
        serve("/internal/stock-levels", body -> {
            List<StockLevel> levels = Json.readList(body, Long.class).stream()
                    .filter(stock::containsKey)
                    .map(id -> new StockLevel(id, stock.getOrDefault(id, 0L), revisions.getOrDefault(id, 0L)))
                    .toList();
            afterRead.getAndSet(() -> {}).run();
            return levels;
        });
        serve("/internal/stock-changes", body -> {
            for (StockChange change : Json.readList(body, StockChange.class)) {
                if (change.number() > revisions.getOrDefault(change.productId(), 0L)) {
                    revisions.put(change.productId(), change.number());
                    stock.merge(change.productId(), change.stock() - requireNonNull(change.was()), Long::sum);
                }
            }
            return "";
        });
        serve("/internal/product-renames", body -> {
            Json.readList(body, ProductRename.class).forEach(rename -> renamed.add(rename.productId()));
            return "";
        });
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void sell(long productId, long units) {
        stock.merge(productId, -units, Long::sum);
    }

    void hasSold(UnitsSold... totals) {
        this.totals = List.of(totals);
    }

    private void serve(String path, Function<String, Object> answer) {
        server.createContext(path, exchange -> {
            try (exchange) {
                String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                boolean works = !down && !request.contains("\"stock\":" + REFUSED_STOCK);
                byte[] body = Json.writeBytes(works ? answer.apply(request) : "");
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(works ? 200 : 503, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }
}
