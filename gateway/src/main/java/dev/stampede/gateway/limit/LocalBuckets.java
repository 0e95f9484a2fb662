package dev.stampede.gateway.limit;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;

/** The algorithm of {@code token-bucket.lua}, in this instance's memory. With several gateways, each allows the full rate. */
final class LocalBuckets {

    private final ConcurrentMap<String, Long> fullAt =
            Caffeine.newBuilder().maximumSize(200_000).<String, Long>build().asMap();

    /** 0 if the bucket had a permit, else the microseconds until it has one. */
    synchronized long take(Limit limit, String bucket) {
        long now = TimeUnit.NANOSECONDS.toMicros(System.nanoTime());
        long next = Math.max(fullAt.getOrDefault(bucket, now), now) + limit.microsPerPermit();
        long wait = Math.max(next - now - limit.microsToFill(), 0);
        if (wait == 0) {
            fullAt.put(bucket, next);
        }
        return wait;
    }
}
