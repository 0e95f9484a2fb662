package dev.stampede.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A buyer's open stream of server-sent events. */
public final class TicketStream implements AutoCloseable {

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<String> states = new CopyOnWriteArrayList<>();

    public TicketStream(Sale sale, Client buyer) {
        var request = HttpRequest.newBuilder(URI.create(buyer.address() + sale.events()))
                .header("Authorization", "Bearer " + buyer.token())
                .header("Accept", "text/event-stream");
        var response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofLines())
                .join();
        assertThat(response.statusCode()).isEqualTo(200);
        Thread.startVirtualThread(() -> {
            try {
                response.body()
                        .filter(line -> line.startsWith("data:"))
                        .forEach(line -> states.add(describe(line.substring(5))));
            } catch (UncheckedIOException closed) {
                states.add("closed");
            }
        });
    }

    /** Each event so far: its tickets' statuses and positions, such as "waiting2 left". */
    public List<String> states() {
        return states;
    }

    public void awaitState(String state) {
        await().untilAsserted(() -> assertThat(states).last().isEqualTo(state));
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private static String describe(String json) {
        return Client.JSON
                .readTree(json)
                .path("items")
                .valueStream()
                .map(ticket -> ticket.path("status").asString()
                        + ticket.path("position").asString(""))
                .collect(Collectors.joining(" "));
    }
}
