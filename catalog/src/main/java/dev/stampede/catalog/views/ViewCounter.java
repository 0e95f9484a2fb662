package dev.stampede.catalog.views;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.redis.LuaScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Counts views in memory and adds them to Redis in batches, because every write there is a sync to disk that
 * purchases would queue behind. An instance that is killed loses the views that it has not sent.
 */
@Component
public class ViewCounter {

    private static final int MAX_PRODUCTS = 20_000;
    private static final int BATCH_SIZE = 1000;
    private static final LuaScript<String> ADD_VIEWS = LuaScript.of("add-views.lua");

    private final Map<Long, Long> counted = new ConcurrentHashMap<>();
    private final UUID instance = UUID.randomUUID();
    private final ViewTotals totals;
    private final ViewMapper rows;
    private final MySqlReadLimiter mysql;
    private final RedisHealth health;
    private final StringRedisTemplate redis;

    /** The batch being sent. It is retried with the same number until Redis confirms it, so it is added once. */
    private final Map<Long, Long> batch = new HashMap<>();

    private long batchNumber = 1;

    ViewCounter(
            StringRedisTemplate redis, ViewTotals totals, ViewMapper rows, MySqlReadLimiter mysql, RedisHealth health) {
        this.redis = redis;
        this.totals = totals;
        this.rows = rows;
        this.mysql = mysql;
        this.health = health;
    }

    public void count(long productId) {
        if (counted.size() < MAX_PRODUCTS || counted.containsKey(productId)) {
            counted.merge(productId, 1L, Long::sum);
        }
    }

    /** Also runs when the service stops, while Redis is still connected. */
    @Scheduled(fixedDelay = 500)
    @EventListener(ContextClosedEvent.class)
    synchronized void send() {
        while (health.isUp()) {
            if (batch.isEmpty()) {
                counted.keySet().stream()
                        .limit(BATCH_SIZE)
                        .toList()
                        .forEach(id -> batch.put(id, requireNonNull(counted.remove(id))));
            }
            int size = batch.size();
            if (size > 0) {
                sendBatch();
                batch.clear();
                batchNumber++;
            }
            if (size < BATCH_SIZE) {
                return;
            }
        }
    }

    private void sendBatch() {
        Map<Long, String> saved = savedTotalsMissingFromRedis();
        var keys = new ArrayList<>(List.of(RedisKeys.lastViewBatch(instance), RedisKeys.UNSAVED_VIEWS));
        var args = new ArrayList<Object>(List.of(batchNumber));
        batch.forEach((id, views) -> {
            keys.add(RedisKeys.views(id));
            args.addAll(List.of(id, views, saved.getOrDefault(id, "")));
        });
        ADD_VIEWS.run(redis, keys, args.toArray());
    }

    private Map<Long, String> savedTotalsMissingFromRedis() {
        Map<Long, Long> inRedis = totals.inRedis(List.copyOf(batch.keySet()));
        List<Long> missing =
                batch.keySet().stream().filter(id -> !inRedis.containsKey(id)).toList();
        return missing.isEmpty()
                ? Map.of()
                : mysql.read(() -> rows.selectByIds(missing)).stream()
                        .collect(toMap(ViewMapper.Total::id, total -> Long.toString(total.views())));
    }
}
