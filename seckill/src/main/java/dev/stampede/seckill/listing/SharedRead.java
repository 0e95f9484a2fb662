package dev.stampede.seckill.listing;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the callers who wait at the same time share one read, or its failure. Unlike with a cache, each caller gets a read
 * that began after the call, so a time in the result lies between the caller's request and its reply.
 */
final class SharedRead<T> {

    private final Supplier<T> read;
    private volatile long readsBegun;
    private @Nullable Supplier<T> latest;

    SharedRead(Supplier<T> read) {
        this.read = read;
    }

    T get() {
        long begunBeforeTheCall = readsBegun;
        synchronized (this) {
            if (readsBegun == begunBeforeTheCall) {
                readsBegun = begunBeforeTheCall + 1;
                latest = tryReading();
            }
            return requireNonNull(latest).get();
        }
    }

    private Supplier<T> tryReading() {
        try {
            T result = read.get();
            return () -> result;
        } catch (RuntimeException failure) {
            return () -> {
                throw failure;
            };
        }
    }
}
