package dev.stampede.seckill.line;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Calls {@code line/serve.lua}, {@code line/leave.lua} and {@code line/pause-joins.lua}. */
@Component
public class Lines {

    /** Keeps one run of a script to a few milliseconds, however long the line is. */
    private static final int SERVED_PER_STEP = 100;

    private static final Duration PAUSE_WHILE_IDLE = Duration.ofMillis(400);
    private static final Duration LOOK_AHEAD = Duration.ofSeconds(1);

    private final IdlePause idle = new IdlePause();
    private final StringRedisTemplate redis;
    private final Masters masters;
    private final LiveSales live;
    private final BlockedAccounts blocked;
    private final SaleScript serve;
    private final SaleScript leave;
    private final SaleScript pauseJoins;
    private final int maxBacklog;
    private final List<String> dueLinesKeys;

    public Lines(
            StringRedisTemplate redis,
            Masters masters,
            LiveSales live,
            BlockedAccounts blocked,
            PurchaseSettings settings,
            Partitions partitions) {
        this.redis = redis;
        this.masters = masters;
        this.live = live;
        this.blocked = blocked;
        this.serve = new SaleScript(masters, "line/serve.lua");
        this.leave = new SaleScript(masters, "line/leave.lua");
        this.pauseJoins = new SaleScript(masters, "line/pause-joins.lua");
        this.maxBacklog = settings.maxBacklog();
        this.dueLinesKeys = partitions.all().mapToObj(SaleKeys::dueLines).toList();
    }

    /** Speeds up a little before a line is due, so that a draw begins on time. */
    @Scheduled(fixedDelay = 100, timeUnit = TimeUnit.MILLISECONDS)
    void poll() {
        idle.pauseIfIdle(PAUSE_WHILE_IDLE);
        if (requireNonNull(redis.countExistingKeys(dueLinesKeys)) > 0
                && !dueWithin(LOOK_AHEAD).isEmpty()) {
            idle.markBusy();
            serveDue();
        }
    }

    /**
     * Every script that leaves units free while somebody waits lists its sale as due. A step is atomic, so any number of
     * instances can do this at once, and one that dies loses nothing.
     */
    public void serveDue() {
        // The due sales take turns, one step each, so that a long draw holds up no other sale.
        List<Long> due = dueWithin(Duration.ZERO);
        while (due.stream().mapToInt(this::serveOneStep).sum() > 0) {
            due = dueWithin(Duration.ZERO);
        }
    }

    /** Returns how many buyers got a unit. A draw cannot be undone, so nobody gets one until it is known who is blocked. */
    public int serveOneStep(long saleId) {
        BlockList list = blocked.list();
        if (!list.known()) {
            return 0;
        }
        List<Long> head = headOf(saleId);
        List<Long> blockedAtHead = head.stream().filter(list::contains).toList();
        if (!blockedAtHead.isEmpty()) {
            endPlaces(saleId, blockedAtHead);
        }
        List<String> allowed = head.stream()
                .filter(buyerId -> !list.contains(buyerId))
                .map(String::valueOf)
                .toList();
        return serve.run(saleId, Map.of("maxBacklog", maxBacklog, "allowed", allowed))
                .map(Integer::parseInt)
                .orElse(0);
    }

    /** True if that ticket was waiting, and has left now. Empty if the sale is not loaded. */
    public Optional<Boolean> leave(long saleId, long buyerId, String ticketId) {
        return leave.run(saleId, Map.of("buyerIds", List.of(Long.toString(buyerId)), "ticketId", ticketId))
                .map(Boolean::valueOf);
    }

    /** Takes those of the buyers who wait out of the line. False if the sale is not loaded. */
    boolean endPlaces(long saleId, List<Long> buyerIds) {
        List<String> ids = buyerIds.stream().map(String::valueOf).toList();
        return leave.run(saleId, Map.of("buyerIds", ids)).isPresent();
    }

    /** If nobody waits, nobody can join until this row's next version is in Redis. Empty if the sale is not loaded. */
    public Optional<LiveSale> pauseJoinsIfEmpty(Sale sale) {
        return pauseJoins.run(sale.id(), Map.of("version", sale.version())).map(LiveSales::parse);
    }

    private List<Long> headOf(long saleId) {
        String key = new SaleKeys(saleId).line();
        return masters.using(key, master -> master.commands().zrange(key, 0, SERVED_PER_STEP - 1)).stream()
                .map(Long::valueOf)
                .toList();
    }

    private List<Long> dueWithin(Duration time) {
        long latest = live.now().plus(time).toEpochMilli();
        return dueLinesKeys.stream()
                .map(key -> redis.opsForZSet().rangeByScore(key, 0, (double) latest))
                .flatMap(ids -> requireNonNull(ids).stream())
                .map(Long::valueOf)
                .toList();
    }
}
