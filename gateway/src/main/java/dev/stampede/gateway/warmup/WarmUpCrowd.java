package dev.stampede.gateway.warmup;

import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.gateway.request.Callers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One small flash sale. The JIT compiler prepares only for what it has seen, so this has all that a real one has: new
 * connections, a new sale, new tokens, some winners, many who hear "sold out", and some who join the line.
 */
record WarmUpCrowd(InetSocketAddress gateway, Callers callers, List<String> tokens, WarmUp sales) {
    private static final Logger log = LoggerFactory.getLogger(WarmUpCrowd.class);
    private static final int CONNECTIONS = 64;
    private static final int PURCHASES = 5000;
    private static final int WINNERS = 1000;
    private static final int JOINERS = 500;

    /** Returns how many purchases it sent. It stops early when {@code wanted} turns false. */
    int send(BooleanSupplier wanted) {
        var sent = new AtomicInteger();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < CONNECTIONS; i++) {
                threads.execute(() -> buyOnOneConnection(sent, wanted));
            }
        }
        return sent.get();
    }

    private static String bodyOf(int n) {
        if (n >= PURCHASES - JOINERS) {
            return "{\"wait\":true}";
        }
        // A browser sends a body, and a load tool may send none.
        return n % 7 == 0 ? "{\"quantity\":1}" : "";
    }

    private void buyOnOneConnection(AtomicInteger sent, BooleanSupplier wanted) {
        try (var connection = new BuyerConnection(gateway)) {
            while (sent.get() < PURCHASES && wanted.getAsBoolean()) {
                int n = sent.getAndIncrement();
                String authorization = "Bearer " + tokens.get(n % tokens.size());
                // Most tokens of a real crowd are new to the gateway, but not all.
                if (n % 10 != 0) {
                    callers.forget(authorization);
                }
                connection.purchase(
                        n < WINNERS ? sales.ample() : sales.scarce(), authorization, "warm-up-" + n, bodyOf(n));
            }
        } catch (IOException e) {
            log.debug("A connection of the warm-up failed, and the others go on", e);
        }
    }
}
