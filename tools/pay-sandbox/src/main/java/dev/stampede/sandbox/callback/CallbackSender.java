package dev.stampede.sandbox.callback;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.sandbox.protocol.Signatures;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Sends a callback to the merchant's notify_url, once. */
@Component
class CallbackSender {

    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final OutageLog outages = new OutageLog(CallbackSender.class);
    private final Signatures signatures;

    CallbackSender(Signatures signatures) {
        this.signatures = signatures;
    }

    /** Sends all copies at once, and returns how many were acknowledged in time. */
    int deliver(Callback callback) throws InterruptedException {
        var builder = HttpRequest.newBuilder(URI.create(callback.notifyUrl()))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(callback.body()));
        // Signed for each attempt, because a merchant refuses an old timestamp.
        signatures.headersFor(callback.body()).forEach(builder::header);
        HttpRequest request = builder.build();
        Callable<Boolean> copy = () -> isAcknowledged(request);
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            // This deadline also covers a reply whose body never ends.
            return (int)
                    threads
                            .invokeAll(
                                    Collections.nCopies(callback.copies(), copy),
                                    TIMEOUT.toMillis(),
                                    TimeUnit.MILLISECONDS)
                            .stream()
                            .filter(sent -> sent.state() == Future.State.SUCCESS && sent.resultNow())
                            .count();
        }
    }

    @PreDestroy
    void stop() {
        http.shutdownNow();
    }

    private boolean isAcknowledged(HttpRequest request) throws InterruptedException {
        try {
            int status =
                    http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
            return status == 200 || status == 204;
        } catch (IOException e) {
            outages.warn("A callback did not reach " + request.uri(), e);
            return false;
        }
    }
}
