package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisGate;
import dev.stampede.catalog.redis.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/**
 * The entries in Redis. Consistency: a reader claims an entry before it asks MySQL, and may fill it only if the claim
 * is still there. An edit deletes entry and claim together, so no reader, however slow, puts an old value back.
 */
@Component
public class Entries {

    /** The right to fill an entry. */
    public record Claim(CacheKey key, String token) {

        Fill with(String json, Duration life) {
            return new Fill(this, json, life);
        }

        /** An entry that ends one lease after it was claimed, which was before MySQL was read. */
        public Fill briefly(String json) {
            return new Fill(this, json, Duration.ZERO);
        }
    }

    /** What to store under a claim. */
    public record Fill(Claim claim, String json, Duration life) {}

    private final StringRedisTemplate redis;
    private final RedisGate gate;
    private final Script claim;
    private final Script fill;
    private final Duration lease;

    Entries(StringRedisTemplate redis, RedisGate gate, CacheSettings settings) {
        this.redis = redis;
        this.gate = gate;
        claim = new Script(redis, "claim");
        fill = new Script(redis, "fill");
        lease = settings.lease();
    }

    /** The JSON of those that are there; none while Redis is away. */
    public List<String> read(List<CacheKey> keys) {
        List<String> names = keys.stream().map(CacheKey::entry).toList();
        return gate.ask(() -> redis.opsForValue().multiGet(names)).stream()
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A claim for each key; none while Redis is away. */
    public List<Claim> claim(List<CacheKey> keys) {
        List<String> names = keys.stream().map(CacheKey::claim).toList();
        List<String> tokens = gate.ask(() -> claim.run(names, Stream.of(UUID.randomUUID(), lease.toMillis())))
                .orElse(List.of());
        return IntStream.range(0, tokens.size())
                .mapToObj(i -> new Claim(keys.get(i), tokens.get(i)))
                .toList();
    }

    public void fill(List<Fill> fills) {
        var keys = new ArrayList<String>();
        var args = new ArrayList<Object>();
        for (Fill each : fills) {
            CacheKey key = each.claim().key();
            keys.addAll(List.of(key.entry(), key.claim()));
            args.addAll(List.of(each.claim().token(), each.json(), each.life().toMillis()));
        }
        if (!fills.isEmpty()) {
            gate.tell(() -> fill.run(keys, args.stream()));
        }
    }

    /** Throws if Redis is away, because the caller must know. */
    public void delete(CacheKey key) {
        redis.delete(List.of(key.entry(), key.claim()));
    }
}
