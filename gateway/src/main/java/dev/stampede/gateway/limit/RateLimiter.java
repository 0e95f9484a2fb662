package dev.stampede.gateway.limit;

import dev.stampede.common.api.Problem;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.redis.LuaScripts;
import dev.stampede.common.watch.Meters;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Token buckets that all gateways share through Redis. When Redis fails, local buckets take over at once, and stay in
 * charge until a probe gets through; so the limit never lapses, and requests do not queue up behind a dead server.
 */
@Component
public class RateLimiter {

    private static final Limit PROBE = new Limit(1, 1);

    @SuppressWarnings("unchecked") // There is no class literal for a list of longs.
    private static final RedisScript<List<Long>> SCRIPT =
            RedisScript.of(LuaScripts.text("token-bucket.lua"), (Class<List<Long>>) (Class<?>) List.class);

    private final OutageLog outages = new OutageLog(RateLimiter.class);
    private final LocalBuckets local = new LocalBuckets();
    private final ReactiveStringRedisTemplate redis;
    private final Duration timeout;
    private volatile boolean redisAnswers;

    RateLimiter(ReactiveStringRedisTemplate redis, Limits limits) {
        this.redis = redis;
        this.timeout = limits.redisTimeout();
        Meters.gauge("without.redis", () -> redisAnswers ? 0 : 1);
    }

    /** Takes a token from each bucket, in one call. For each, zero if there was one, else how long until there is. */
    public Mono<List<Duration>> take(Limit limit, List<String> buckets) {
        Mono<List<Long>> locally = Mono.fromSupplier(
                () -> buckets.stream().map(bucket -> local.take(limit, bucket)).toList());
        Mono<List<Long>> waits = redisAnswers ? inRedis(limit, buckets).onErrorResume(_ -> locally) : locally;
        return waits.map(micros -> micros.stream()
                .map(wait -> Duration.of(wait, ChronoUnit.MICROS))
                .toList());
    }

    public static Problem refusal() {
        return Problem.of(429, "Too many requests. Wait for as many seconds as Retry-After says.");
    }

    static long retryAfterSeconds(Duration wait) {
        return Math.ceilDiv(wait.toNanos(), 1_000_000_000L);
    }

    /** Also makes the first connection, which blocks and so must not happen on an event loop. */
    @Scheduled(fixedDelay = 500, timeUnit = TimeUnit.MILLISECONDS)
    void probe() {
        if (!redisAnswers) {
            redisAnswers = inRedis(PROBE, List.of("probe"))
                    .onErrorComplete()
                    .blockOptional()
                    .isPresent();
        }
    }

    private Mono<List<Long>> inRedis(Limit limit, List<String> buckets) {
        // One hash tag for all, so that one script can serve a whole batch.
        var keys = buckets.stream().map(bucket -> "rate:{rate}:" + bucket).toList();
        var args = List.of(Long.toString(limit.microsPerToken()), Long.toString(limit.microsToFill()));
        return Flux.defer(() -> redis.execute(SCRIPT, keys, args))
                .single()
                .timeout(timeout)
                .doOnError(failure -> {
                    redisAnswers = false;
                    outages.warn("Rate limits are kept locally until Redis answers", failure);
                });
    }
}
