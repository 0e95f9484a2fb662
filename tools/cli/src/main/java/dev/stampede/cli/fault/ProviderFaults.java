package dev.stampede.cli.soak.fault;

import static io.netty.handler.codec.http.HttpMethod.PUT;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.throwaway.Waiting;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Sets the payment sandbox's fault switches. It calls the sandbox directly, because the gateway may be down. */
final class ProviderFaults implements AutoCloseable {
    enum Mode {
        DROPS_CALLBACKS("drops its callbacks", Map.of("dropCallbacks", true)),
        REPEATS_CALLBACKS("repeats its callbacks", Map.of("duplicateCallbacks", 5)),
        SLOW("takes 2 s for a call", Map.of("delayMillis", 2000)),
        HANGS("takes 7 s for a call", Map.of("delayMillis", 7000)),
        FAILS("answers 500", Map.of("errorRate", 0.8, "errorKind", "system_error")),
        LIMITS("answers 429", Map.of("errorRate", 0.8, "errorKind", "frequency_limited")),
        BAD_GATEWAY("answers 502 in HTML", Map.of("errorRate", 0.8, "errorKind", "html_502")),
        LOSES_REPLIES("acts, and then answers 500", Map.of("errorRate", 0.8, "errorKind", "lost_reply"));

        private final String description;

        @SuppressWarnings("ImmutableEnumChecker") // Map.of gives an immutable map.
        private final Map<String, Object> switches;

        Mode(String description, Map<String, Object> switches) {
            this.description = description;
            this.switches = switches;
        }
    }

    private final Http http;

    ProviderFaults(int firstPort) {
        var url = URI.create("http://127.0.0.1:" + ShopLinks.portOf("pay-sandbox", firstPort));
        this.http = new Http(url, 2, Duration.ofSeconds(8));
    }

    /** In every mode the provider also takes money for closed orders, which the shop must then refund. */
    ActiveFault fail(Mode mode, String adminToken) {
        var switches = new HashMap<>(mode.switches);
        switches.put("acceptAfterClose", true);
        Reply reply = set(switches, adminToken);
        Failure.when(!reply.succeeded(), "the sandbox's switches could not be set: " + reply.describe());
        return new ActiveFault("the provider " + mode.description, () -> clear(adminToken));
    }

    /** A sandbox that refuses the connection was killed, and starts again with its switches cleared. */
    void clear(String adminToken) throws InterruptedException {
        Waiting.until("the sandbox to clear its switches", () -> {
            Reply reply = set(Map.of(), adminToken);
            return reply.succeeded() || reply.describe().contains("Connection refused");
        });
    }

    @Override
    public void close() {
        http.close();
    }

    private Reply set(Map<String, Object> switches, String adminToken) {
        return http.send(PUT, "/sandbox/faults", Map.of("Authorization", "Bearer " + adminToken), switches);
    }
}
