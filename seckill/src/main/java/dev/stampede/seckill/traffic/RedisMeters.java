package dev.stampede.seckill.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.metrics.Meters;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.seckill.rebuild.Slots;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import org.springframework.stereotype.Component;

/** What Prometheus reads from Redis at each scrape. */
@Component
class RedisMeters {
    private final Masters redis;

    RedisMeters(Masters redis, Slots slots, LiveSales live, Partitions partitions) {
        this.redis = redis;
        Meters.queue("orders", () -> partitions.all().mapToLong(this::backlog).sum());
        Meters.queue(
                "lines",
                () -> slots.entries().stream()
                        .flatMap(entry -> live.find(entry.saleId()).stream())
                        .mapToLong(LiveSale::waiting)
                        .sum());
        Meters.gauge(
                "redis.full.ratio",
                () -> partitions
                        .all()
                        .mapToObj(TicketStreams::key)
                        .mapToDouble(this::fullness)
                        .max()
                        .orElseThrow());
    }

    private long backlog(int partition) {
        String key = TicketStreams.backlogKey(partition);
        return redis.using(
                key,
                master -> Long.parseLong(requireNonNullElse(master.commands().get(key), "0")));
    }

    private double fullness(String key) {
        RedisInfo info = RedisInfo.read(redis, key, "memory");
        return info.number("used_memory") / info.number("maxmemory");
    }
}
