package dev.stampede.gateway.limit;

import static java.util.stream.Collectors.groupingBy;

import dev.stampede.common.api.Problem;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.handover.Partitions;
import dev.stampede.common.handover.TicketStreams;
import dev.stampede.common.redis.LuaScripts;
import dev.stampede.common.watch.Meters;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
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

    /** A script can use only keys with one hash tag. A cluster gets many tags, so that its shards share the work. */
    private final List<String> hashTags;

    private volatile boolean redisAnswers;

    @Autowired
    RateLimiter(ReactiveStringRedisTemplate redis, Limits limits, DataRedisProperties servers, Partitions partitions) {
        this(
                redis,
                limits,
                servers.getCluster() == null
                        ? List.of("{rate}")
                        : partitions.all().mapToObj(TicketStreams::hashTag).toList());
    }

    RateLimiter(ReactiveStringRedisTemplate redis, Limits limits, List<String> hashTags) {
        this.hashTags = hashTags;
        this.redis = redis;
        this.timeout = limits.redisTimeout();
        Meters.gauge("without.redis", () -> redisAnswers ? 0 : 1);
    }

    /** Takes a token from each bucket, in one call for each hash tag. For each, zero if there was one, else how long until there is. */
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
            redisAnswers = takeFromKeys(
                            PROBE,
                            hashTags.stream()
                                    .map(tag -> "rate:" + tag + ":probe")
                                    .toList())
                    .onErrorComplete()
                    .blockOptional()
                    .isPresent();
        }
    }

    private Mono<List<Long>> inRedis(Limit limit, List<String> buckets) {
        return takeFromKeys(
                limit,
                buckets.stream()
                        .map(bucket -> "rate:" + hashTags.get(Math.floorMod(bucket.hashCode(), hashTags.size())) + ":"
                                + bucket)
                        .toList());
    }

    private Mono<List<Long>> takeFromKeys(Limit limit, List<String> keys) {
        var args = List.of(Long.toString(limit.microsPerToken()), Long.toString(limit.microsToFill()));
        Collection<List<Integer>> positionsByTag = IntStream.range(0, keys.size())
                .boxed()
                .collect(groupingBy(i -> keys.get(i).substring(0, keys.get(i).indexOf('}'))))
                .values();
        Long[] waits = new Long[keys.size()];
        return Flux.fromIterable(positionsByTag)
                .flatMap(positions -> redis.execute(
                                SCRIPT, positions.stream().map(keys::get).toList(), args)
                        .single()
                        .doOnNext(own ->
                                IntStream.range(0, own.size()).forEach(i -> waits[positions.get(i)] = own.get(i))))
                .then(Mono.fromSupplier(() -> List.of(waits)))
                .timeout(timeout)
                .doOnError(failure -> {
                    redisAnswers = false;
                    outages.warn("Rate limits are kept locally until Redis answers", failure);
                });
    }
}
