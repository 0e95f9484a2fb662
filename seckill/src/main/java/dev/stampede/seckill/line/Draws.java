package dev.stampede.seckill.line;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Reads how a line was served, for others to check against the seed. Calls {@code line/early-waiters.lua}. */
@Component
public class Draws {

    private static final int PAGE_SIZE = 500;

    /**
     * The record of a line. Those who left it are not in it.
     *
     * @param served in the order in which they got a unit
     * @param waiting those who joined before the start and have none yet
     */
    public record Draw(List<Served> served, List<String> waiting) {}

    /** A buyer whom the line gave a unit. */
    public record Served(String buyerId, boolean beforeStart) {}

    private record Waiter(String buyerId, String rank) {}

    private final Masters redis;
    private final SaleScript earlyWaiters;

    public Draws(Masters redis) {
        this.redis = redis;
        this.earlyWaiters = new SaleScript(redis, "line/early-waiters.lua");
    }

    public Draw of(long saleId) {
        // The line is read first, so a buyer who is served meanwhile is seen twice, not missed.
        Set<String> waiting = waitingIn(saleId);
        List<Served> served = servedIn(saleId);
        served.stream().filter(Served::beforeStart).map(Served::buyerId).forEach(waiting::remove);
        return new Draw(served, List.copyOf(waiting));
    }

    private Set<String> waitingIn(long saleId) {
        var buyers = new LinkedHashSet<String>();
        String from = "0";
        while (true) {
            List<Waiter> page = earlyWaiters
                    .runWithoutWaiting(saleId, Map.of("from", from, "count", PAGE_SIZE))
                    .map(json -> Json.readList(json, Waiter.class))
                    .orElseThrow(() -> ErrorCode.LOADING.exception());
            page.forEach(waiter -> buyers.add(waiter.buyerId()));
            if (page.size() < PAGE_SIZE) {
                return buyers;
            }
            // The next page starts at the last rank again, because another buyer may have the same rank.
            from = page.getLast().rank();
        }
    }

    private List<Served> servedIn(long saleId) {
        String key = new SaleKeys(saleId).served();
        var served = new ArrayList<Served>();
        List<String> page;
        do {
            page = redis.using(
                    key, master -> master.commands().lrange(key, served.size(), served.size() + PAGE_SIZE - 1L));
            page.forEach(entry ->
                    served.add(new Served(entry.substring(entry.indexOf(':') + 1), entry.startsWith("early:"))));
        } while (page.size() == PAGE_SIZE);
        return served;
    }
}
