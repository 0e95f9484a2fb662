package dev.stampede.seckill.warmup;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.contracts.warmup.WarmUpSalesApi;
import dev.stampede.seckill.rebuild.Rebuild;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.SaleKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.RestController;

/**
 * Puts the warm-up's sales into Redis, and deletes them afterwards. They have no row in MySQL and no slot, so nothing
 * shows them. Redis holds the list of them, so any instance cleans up after one that was killed.
 */
@RestController
public class WarmUpSales implements WarmUpSalesApi {
    /** A sorted set: sale id, by its end. */
    private static final String LIST = "sale:{warm-up}";

    private static final int PLENTY = 1_000_000;
    private static final int NO_LIMIT = 1_000_000;

    private final StringRedisTemplate redis;
    private final Rebuild.Scripts rebuilds;
    private final LiveSales live;

    public WarmUpSales(StringRedisTemplate redis, Rebuild.Scripts rebuilds, LiveSales live) {
        this.redis = redis;
        this.rebuilds = rebuilds;
        this.live = live;
    }

    @Override
    public WarmUp open() {
        return new WarmUp(open(PLENTY, WarmUp.LIFE), open(1, WarmUp.LIFE));
    }

    /** Returns the new sale's id. */
    public long open(int stock, Duration life) {
        long id = WarmUp.FIRST_ID + ThreadLocalRandom.current().nextLong(1L << 50);
        Instant end = live.now().plus(life);
        redis.opsForZSet().add(LIST, Long.toString(id), (double) end.toEpochMilli());
        // From JSON, so that a new optional field of Sale needs no change here.
        var fields = ImmutableMap.<String, Object>builder()
                .put("id", id)
                .put("productId", 1)
                .put("name", "Warm-up")
                .put("priceCents", 1)
                .put("total", stock)
                .put("limitPerBuyer", NO_LIMIT)
                .put("payWithinSeconds", 300)
                .put("stockMode", StockMode.COUNTER)
                .put("startsAt", Instant.EPOCH)
                .put("endsAt", end)
                .put("seed", Seed.random().text())
                .buildOrThrow();
        Sale sale = Json.read(Json.write(fields), Sale.class);
        rebuilds.begin(id, 0).ifPresent(rebuild -> rebuild.finish(sale, Duration.ZERO));
        return id;
    }

    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    public void deleteEnded() {
        for (String id : requireNonNull(
                redis.opsForZSet().rangeByScore(LIST, 0, (double) live.now().toEpochMilli()))) {
            var keys = new SaleKeys(Long.parseLong(id));
            redis.unlink(keys.all().stream()
                    .filter(key -> key.startsWith(keys.sale()))
                    .toList());
            redis.opsForZSet().remove(LIST, id);
        }
    }
}
