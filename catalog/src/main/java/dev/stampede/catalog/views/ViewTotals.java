package dev.stampede.catalog.views;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.redis.LuaScript;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Reads the view totals from Redis, and saves them to MySQL (write-behind). */
@Component
public class ViewTotals {

    private static final int BATCH_SIZE = 1000;
    private static final LuaScript<String> MARK_SAVED = LuaScript.of("mark-views-saved.lua");

    private final Cache<Long, Long> recent = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMillis(500))
            .executor(Runnable::run)
            .build();
    private final StringRedisTemplate redis;
    private final ViewMapper rows;
    private final RedisHealth health;

    ViewTotals(StringRedisTemplate redis, ViewMapper rows, RedisHealth health) {
        this.redis = redis;
        this.rows = rows;
        this.health = health;
    }

    /** By product id; 0 where Redis has no total or is away. */
    public Map<Long, Long> of(List<Long> productIds) {
        return recent.getAll(productIds, missing -> {
            List<Long> ids = List.copyOf(missing);
            Map<Long, Long> found = health.tryGet(() -> inRedis(ids)).orElse(Map.of());
            return ids.stream().collect(toMap(id -> id, id -> found.getOrDefault(id, 0L)));
        });
    }

    Map<Long, Long> inRedis(List<Long> ids) {
        var totals = requireNonNull(
                redis.opsForValue().multiGet(ids.stream().map(RedisKeys::views).toList()));
        var found = new HashMap<Long, Long>();
        for (int i = 0; i < ids.size(); i++) {
            String total = totals.get(i);
            if (total != null) {
                found.put(ids.get(i), Long.parseLong(total));
            }
        }
        return found;
    }

    /** Needs no lock: a crash after the update, or two instances at once, only saves a total twice. */
    @Scheduled(fixedDelay = 2000)
    void save() {
        if (!health.isUp()) {
            return;
        }
        Map<String, String> unsaved =
                redis.<String, String>opsForHash().randomEntries(RedisKeys.UNSAVED_VIEWS, BATCH_SIZE);
        if (unsaved == null || unsaved.isEmpty()) {
            return;
        }
        List<ViewMapper.Total> totals = unsaved.entrySet().stream()
                .map(total -> new ViewMapper.Total(Long.parseLong(total.getKey()), Long.parseLong(total.getValue())))
                .toList();
        rows.save(totals);
        MARK_SAVED.run(
                redis,
                List.of(RedisKeys.UNSAVED_VIEWS),
                totals.stream()
                        .flatMap(total -> Stream.of(total.id(), total.views()))
                        .toArray());
    }
}
