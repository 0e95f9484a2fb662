package dev.stampede.seckill.line;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.handover.TicketStreams;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Calls {@code line/serve.lua} and {@code line/leave.lua}. */
@Component
public class Lines {

    private record Leaving(String buyerId, String ticketId) {}

    private final StringRedisTemplate redis;
    private final LiveSales live;
    private final SaleScript serve;
    private final SaleScript leave;
    private final int maxBacklog;

    public Lines(StringRedisTemplate redis, Masters masters, LiveSales live, PurchaseSettings settings) {
        this.redis = redis;
        this.live = live;
        this.serve = new SaleScript(masters, "line/serve.lua");
        this.leave = new SaleScript(masters, "line/leave.lua");
        this.maxBacklog = settings.maxBacklog();
    }

    /**
     * Every script that leaves units free while somebody waits lists its sale as due. A step is atomic, so any number of
     * instances can do this at once, and one that dies loses nothing.
     */
    @Scheduled(fixedDelay = 100, timeUnit = TimeUnit.MILLISECONDS)
    public void serveDue() {
        // A step for each in turn, so that a long draw holds up no other sale.
        List<Long> due = dueSales();
        while (due.stream().mapToInt(this::serveOneStep).sum() > 0) {
            due = dueSales();
        }
    }

    /** How many got a unit. */
    public int serveOneStep(long saleId) {
        return serve.run(saleId, Map.of("maxBacklog", maxBacklog))
                .map(Integer::parseInt)
                .orElse(0);
    }

    /** True if that ticket was waiting, and has left now. Empty if the sale is not loaded. */
    public Optional<Boolean> leave(long saleId, long buyerId, String ticketId) {
        return leave.run(saleId, new Leaving(Long.toString(buyerId), ticketId)).map(Boolean::valueOf);
    }

    private List<Long> dueSales() {
        long now = live.now().toEpochMilli();
        return IntStream.range(0, TicketStreams.PARTITIONS)
                .mapToObj(partition -> redis.opsForZSet().rangeByScore(SaleKeys.dueLines(partition), 0, (double) now))
                .flatMap(ids -> requireNonNull(ids).stream())
                .map(Long::valueOf)
                .toList();
    }
}
