package dev.stampede.catalog.bestseller;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.stampede.catalog.product.Products;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.contracts.catalog.UnitsSold;
import dev.stampede.contracts.catalog.UnitsSoldApi;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * A sorted set of products by units sold. It copies the order service's totals instead of counting payments, so a
 * refund, a repeated message and a lost set all need no code of their own.
 */
@Component
class Ranking {

    private static final int SIZE = 1000;
    private static final Duration MAX_AGE_WHILE_IDLE = Duration.ofSeconds(10);
    private static final LuaScript<String> REPLACE = LuaScript.of("replace-ranking.lua");

    private final Supplier<List<UnitsSold>> top = Suppliers.memoizeWithExpiration(this::read, Duration.ofMillis(500));
    private final StringRedisTemplate redis;
    private final RedisHealth health;
    private final UnitsSoldApi order;
    private final Products products;

    /** The fallback while the set is lost or Redis is down. */
    private volatile List<UnitsSold> lastKnown = List.of();

    private volatile Instant copiedAt = Instant.EPOCH;

    Ranking(StringRedisTemplate redis, RedisHealth health, ServiceClients clients, Products products) {
        this.products = products;
        this.redis = redis;
        this.health = health;
        this.order = clients.create(UnitsSoldApi.class);
    }

    /** Most units first. */
    List<UnitsSold> top() {
        return top.get();
    }

    @Scheduled(fixedDelay = 2000)
    void copyFromOrders() {
        if (health.isIdle() && copiedAt.plus(MAX_AGE_WHILE_IDLE).isAfter(Instant.now())) {
            return;
        }
        List<UnitsSold> totals = byParent(order.top(SIZE));
        lastKnown = totals;
        if (health.isUp()) {
            REPLACE.run(
                    redis,
                    List.of(RedisKeys.BEST_SELLERS),
                    totals.stream()
                            .flatMap(sold -> Stream.of(sold.units(), sold.productId()))
                            .toArray());
            copiedAt = Instant.now();
        }
    }

    /** A product's sizes count together, so that it has one tile. */
    private List<UnitsSold> byParent(List<UnitsSold> sold) {
        Map<Long, Long> parents =
                products.parentsOf(sold.stream().map(UnitsSold::productId).toList());
        var units = new HashMap<Long, Long>();
        sold.forEach(
                each -> units.merge(parents.getOrDefault(each.productId(), each.productId()), each.units(), Long::sum));
        return units.entrySet().stream()
                .map(each -> new UnitsSold(each.getKey(), each.getValue()))
                .toList();
    }

    private List<UnitsSold> read() {
        List<UnitsSold> stored =
                health.tryGet(() -> redis.opsForZSet().reverseRangeWithScores(RedisKeys.BEST_SELLERS, 0, -1)).stream()
                        .flatMap(Set::stream)
                        .map(member -> new UnitsSold(
                                Long.parseLong(requireNonNull(member.getValue())),
                                requireNonNull(member.getScore()).longValue()))
                        .toList();
        // Redis and the order service break ties differently, so sort again for a stable order.
        return (stored.isEmpty() ? lastKnown : stored)
                .stream()
                        .sorted(Comparator.comparingLong(UnitsSold::units)
                                .reversed()
                                .thenComparingLong(UnitsSold::productId))
                        .toList();
    }
}
