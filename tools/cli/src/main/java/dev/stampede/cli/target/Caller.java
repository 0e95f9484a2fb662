package dev.stampede.cli.shop;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Requests that block, and are repeated while the shop is busy or restarting. Safe for many threads. */
final class Caller {
    private static final Duration BETWEEN_NOTES = Duration.ofSeconds(10);

    private final Http http;
    private final Terminal terminal;
    private Instant quietUntil = Instant.MIN;

    Caller(Http http, Terminal terminal) {
        this.http = http;
        this.terminal = terminal;
    }

    Reply send(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        return sendWhile(Reply::worthRepeating, method, path, headers, body);
    }

    /** Gives the last reply, whatever it is, once the attempts are used up. */
    Reply sendWhile(
            Predicate<Reply> again,
            HttpMethod method,
            String path,
            Map<String, String> headers,
            @Nullable Object body) {
        for (int attempt = 1; ; attempt++) {
            Reply reply = sendOnce(method, path, headers, body);
            if (!again.test(reply) || attempt == Http.MAX_ATTEMPTS) {
                return reply;
            }
            if (attempt == 1 && reply.worthRepeating() && reply.status() != 429) {
                noteWaiting(reply);
            }
            LockSupport.parkNanos(reply.retryAfter().toNanos());
        }
    }

    Reply sendOnce(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        return http.send(method, path, headers, body);
    }

    // One outage meets every thread, and is news only once.
    private synchronized void noteWaiting(Reply reply) {
        if (Instant.now().isAfter(quietUntil)) {
            quietUntil = Instant.now().plus(BETWEEN_NOTES);
            terminal.note("Waiting for the shop (" + reply.describe() + ")");
        }
    }

    static JsonNode require(Reply reply, String action) {
        return requireSuccess(reply, action).body();
    }

    static Reply requireSuccess(Reply reply, String action) {
        if (!reply.succeeded()) {
            throw new Failure(action + " failed: " + reply.describe());
        }
        return reply;
    }

    static Map<String, String> bearer(String token) {
        return Map.of("Authorization", "Bearer " + token);
    }
}
