package dev.stampede.seckill.purchase;

import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.redis.LuaScripts;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Decides the purchases of one sale: first the rules, then {@code purchase.lua}. It never waits for MySQL. */
@Component
public class PurchaseService {
    private static final RedisScript<String> SCRIPT = LuaScripts.load("purchase.lua");

    private record ScriptReply(List<String> codes, Map<String, List<Integer>> serials) {}

    private final OutageLog outages = new OutageLog(PurchaseService.class);
    private final Masters redis;
    private final PurchaseRules rules;
    private final List<PurchaseFallback> fallbacks;
    private final EarlierTickets earlierTickets;
    private final String maxBacklog;

    public PurchaseService(
            Masters redis, PurchaseRules rules, List<PurchaseFallback> fallbacks, PurchaseSettings settings) {
        this.redis = redis;
        this.rules = rules;
        this.fallbacks = fallbacks;
        this.earlierTickets = new EarlierTickets(redis);
        this.maxBacklog = Integer.toString(settings.maxBacklog());
    }

    /** Returns a result for the id of each purchase. Nothing is sold after the deadline, by Redis's clock; 0 is none. */
    public Map<String, PurchaseResult> decide(List<Purchase> purchases, long deadline) {
        long saleId = purchases.getFirst().saleId();
        var results = new HashMap<String, PurchaseResult>();
        try {
            // A rule's answer may change. One who has already won, and repeats the purchase, still gets the ticket.
            results.putAll(earlierTickets.answerRepeats(saleId, purchases, rules.refusals(saleId, purchases)));
            List<Purchase> allowed = purchases.stream()
                    .filter(purchase -> !results.containsKey(purchase.id()))
                    .map(Purchase::withoutToken)
                    .toList();
            if (!allowed.isEmpty()) {
                results.putAll(runScript(saleId, allowed, deadline));
            }
            // The script only sells. These two steps give a better answer to some of those whom it has refused.
            fallbacks.forEach(fallback -> results.putAll(fallback.answer(saleId, allowed, results, deadline)));
            results.putAll(earlierTickets.answer(saleId, allowed, results));
        } catch (DataAccessException e) {
            // A script may have run all the same. A repeat with the same key will find out.
            outages.warn("Purchases of sale " + saleId + " have no known outcome", e);
            purchases.forEach(purchase -> results.put(purchase.id(), Refusal.UNKNOWN.result()));
        }
        return results;
    }

    private Map<String, PurchaseResult> runScript(long saleId, List<Purchase> purchases, long deadline) {
        // When this returns, the tickets are on Redis's disk, and on a replica if there is one.
        Optional<String> json = redis.runDurably(
                SCRIPT,
                new SaleKeys(saleId).forPurchases(),
                Json.write(purchases),
                Long.toString(deadline),
                maxBacklog);
        var results = new HashMap<String, PurchaseResult>();
        if (json.isEmpty()) {
            purchases.forEach(purchase -> results.put(purchase.id(), Refusal.LOADING.result()));
            return results;
        }
        ScriptReply reply = Json.read(json.get(), ScriptReply.class);
        for (int i = 0; i < purchases.size(); i++) {
            Purchase purchase = purchases.get(i);
            String code = reply.codes().get(i);
            PurchaseResult result = code.equals("reserved")
                    ? new PurchaseResult.Accepted(
                            Ticket.reserved(purchase, reply.serials().get(purchase.id())), 0)
                    : Refusal.ofCode(code).result();
            results.put(purchase.id(), result);
        }
        return results;
    }
}
