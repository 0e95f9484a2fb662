package dev.stampede.cli.fault;

import static io.netty.handler.codec.http.HttpMethod.PUT;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sets the payment sandbox's fault switches. It calls the sandbox directly, because the gateway may be down. */
record ProviderFaults(Shop shop) {
    /** What the provider does, and the switches that make it do so. */
    record Mode(String description, Map<String, Object> switches) {}

    static final List<Mode> MODES = List.of(
            new Mode("drops its callbacks", Map.of("dropCallbacks", true)),
            new Mode("repeats its callbacks", Map.of("duplicateCallbacks", 5)),
            new Mode("takes 2 s for a call", Map.of("delayMillis", 2000)),
            new Mode("takes 7 s for a call", Map.of("delayMillis", 7000)),
            new Mode("answers 500", Map.of("errorRate", 0.8, "errorKind", "system_error")),
            new Mode("answers 429", Map.of("errorRate", 0.8, "errorKind", "frequency_limited")),
            new Mode("answers 502 in HTML", Map.of("errorRate", 0.8, "errorKind", "html_502")),
            new Mode("acts, and then answers 500", Map.of("errorRate", 0.8, "errorKind", "lost_reply")));

    /** In every mode the provider also takes money for closed orders, which the shop must then refund. */
    ActiveFault fail(Mode mode) {
        var switches = new HashMap<>(mode.switches());
        switches.put("acceptAfterClose", true);
        Reply reply = set(switches);
        Failure.when(!reply.succeeded(), "the sandbox's switches could not be set: " + reply.describe());
        return new ActiveFault("provider", "the provider " + mode.description(), this::clear);
    }

    /** A sandbox that refuses the connection was killed, and starts again with its switches cleared. */
    void clear() {
        Waiting.until("the sandbox to clear its switches", () -> {
            Reply reply = set(Map.of());
            return reply.succeeded() || reply.describe().contains("Connection refused");
        });
    }

    private Reply set(Map<String, Object> switches) {
        var url = URI.create(
                "http://127.0.0.1:" + ShopLinks.portOf("pay-sandbox", shop.url().getPort()));
        try (var http = new Http(url, 1, Duration.ofSeconds(8))) {
            return http.send(PUT, "/sandbox/faults", Shop.bearer(shop.adminToken()), switches);
        }
    }
}
