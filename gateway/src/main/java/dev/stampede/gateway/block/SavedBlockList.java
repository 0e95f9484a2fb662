package dev.stampede.gateway.block;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.auth.BlockList;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.springframework.data.redis.core.ReactiveHashOperations;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.stereotype.Component;

/** The gateways' shared copy of auth's list, in Redis. Each method blocks. */
@Component
class SavedBlockList {
    /** A hash with the fields "version" and "list". The gateway's Redis user may only touch keys under "rate:". */
    private static final String KEY = "rate:{rate}:blocked";

    private static final Duration TIMEOUT = Duration.ofSeconds(1);

    private final ReactiveHashOperations<String, String, String> redis;

    SavedBlockList(ReactiveStringRedisTemplate redis) {
        this.redis = redis.opsForHash();
    }

    long version() {
        return field("version").map(Long::valueOf).orElse(BlockList.UNKNOWN.version());
    }

    Optional<BlockList> load() {
        return field("list").map(json -> Json.read(json, BlockList.class));
    }

    void save(BlockList list) {
        redis.putAll(KEY, Map.of("version", Long.toString(list.version()), "list", Json.write(list)))
                .block(TIMEOUT);
    }

    private Optional<String> field(String name) {
        return redis.get(KEY, name).blockOptional(TIMEOUT);
    }
}
