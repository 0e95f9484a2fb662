package dev.stampede.seckill.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.Page;
import dev.stampede.common.calls.Timeouts;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SlowLogController {
    /** {@code command} is its name and first key. The other arguments are buyers' data. */
    record SlowCommand(Instant at, long micros, String command) {
        static SlowCommand of(List<?> entry) {
            List<String> words = ((List<?>) entry.get(3))
                    .stream().map(word -> new String((byte[]) word, UTF_8)).toList();
            int key = words.getFirst().toUpperCase(Locale.ROOT).startsWith("EVAL") ? 3 : 1;
            return new SlowCommand(
                    Instant.ofEpochSecond((Long) entry.get(1)),
                    (Long) entry.get(2),
                    key < words.size() ? words.getFirst() + " " + words.get(key) : words.getFirst());
        }
    }

    private static final int SHOWN = 20;

    private final StringRedisTemplate redis;
    private final Timeouts timeouts;

    SlowLogController(StringRedisTemplate redis, Timeouts timeouts) {
        this.redis = redis;
        this.timeouts = timeouts;
    }

    @Operation(tags = "Admin", summary = "The latest commands that held Redis for over 10 ms")
    @GetMapping("/api/admin/slow-log")
    Page<SlowCommand> listSlowCommands() {
        // Spring has no method for it.
        RedisCallback<List<Object>> slowLog = connection -> LettuceFutures.awaitOrCancel(
                ((RedisClusterAsyncCommands<?, ?>) connection.getNativeConnection()).slowlogGet(SHOWN),
                timeouts.request().toMillis(),
                TimeUnit.MILLISECONDS);
        return new Page<>(
                requireNonNull(redis.execute(slowLog)).stream()
                        .map(entry -> SlowCommand.of((List<?>) entry))
                        .toList(),
                null);
    }
}
