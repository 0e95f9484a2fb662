package dev.stampede.gateway.limit;

import static java.util.stream.Collectors.groupingBy;

import dev.stampede.common.calls.CircuitBreaker;
import dev.stampede.common.metrics.Meters;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Token buckets that all gateways share through Redis. When Redis fails, a circuit breaker switches to local buckets
 * until a probe reaches Redis again. So there is always a limit, and requests do not queue up behind a dead server.
 */
@Component
public class RateLimiter {

    private static final Limit PROBE = new Limit(1, 1);

    private static final LuaScript<List<Long>> SCRIPT = LuaScript.ofList("token-bucket.lua");

    private final CircuitBreaker breaker = CircuitBreaker.withProbe(RateLimiter.class);
    private final LocalBuckets local = new LocalBuckets();
    private final ReactiveStringRedisTemplate redis;
    private final Duration timeout;

    /** A script can use only keys with one hash tag. A cluster gets many tags, so that its shards share the work. */
    private final List<String> hashTags;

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
        Meters.gauge("without.redis", () -> breaker.isOpen() ? 1 : 0);
    }

    /** Takes a permit from each bucket. Returns for each bucket zero if it had one, or else the time until it has one. */
    public Mono<List<Duration>> take(Limit limit, List<String> buckets) {
        Mono<List<Long>> locally = Mono.fromSupplier(
                () -> buckets.stream().map(bucket -> local.take(limit, bucket)).toList());
        Mono<List<Long>> waits =
                breaker.isOpen() ? locally : inRedis(limit, buckets).onErrorResume(_ -> locally);
        return waits.map(micros -> micros.stream()
                .map(wait -> Duration.of(wait, ChronoUnit.MICROS))
                .toList());
    }

    static long retryAfterSeconds(Duration wait) {
        return Math.ceilDiv(wait.toNanos(), 1_000_000_000L);
    }

    /** Also makes the first connection, which blocks and so must not happen on an event loop. */
    @Scheduled(fixedDelay = 500, timeUnit = TimeUnit.MILLISECONDS)
    void probe() {
        if (breaker.isOpen()) {
            List<String> keys =
                    hashTags.stream().map(tag -> "rate:" + tag + ":probe").toList();
            takeFromKeys(PROBE, keys).onErrorComplete().blockOptional().ifPresent(_ -> breaker.close());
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

    /** One call to Redis for each hash tag. The waits are in the order of the keys. */
    private Mono<List<Long>> takeFromKeys(Limit limit, List<String> keys) {
        Collection<List<Integer>> positionsByTag = IntStream.range(0, keys.size())
                .boxed()
                .collect(groupingBy(i -> keys.get(i).substring(0, keys.get(i).indexOf('}'))))
                .values();
        Long[] waits = new Long[keys.size()];
        return Flux.fromIterable(positionsByTag)
                .flatMap(positions -> SCRIPT.run(
                                redis,
                                positions.stream().map(keys::get).toList(),
                                limit.microsPerPermit(),
                                limit.microsToFill())
                        .single()
                        .doOnNext(own ->
                                IntStream.range(0, own.size()).forEach(i -> waits[positions.get(i)] = own.get(i))))
                .then(Mono.fromSupplier(() -> List.of(waits)))
                .timeout(timeout)
                .doOnError(failure -> breaker.open("Rate limits are kept locally until Redis answers", failure));
    }
}
