package dev.stampede.seckill.purchase;

import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Decides the purchases of one sale: first the rules, then {@code purchase.lua}. It never waits for MySQL. */
@Component
public class PurchaseService {
    private static final LuaScript<String> SCRIPT = LuaScript.of("purchase.lua");

    private record ScriptReply(List<String> codes, Map<String, List<Integer>> serials) {}

    private final OutageLog outages = new OutageLog(PurchaseService.class);
    private final Masters redis;
    private final LiveSales sales;
    private final List<PurchaseRule> rules;
    private final List<PurchaseFallback> fallbacks;
    private final EarlierTickets earlierTickets;
    private final String maxBacklog;

    public PurchaseService(
            Masters redis,
            LiveSales sales,
            List<PurchaseRule> rules,
            List<PurchaseFallback> fallbacks,
            PurchaseSettings settings) {
        this.redis = redis;
        this.sales = sales;
        this.rules = rules;
        this.fallbacks = fallbacks;
        this.earlierTickets = new EarlierTickets(redis);
        this.maxBacklog = Integer.toString(settings.maxBacklog());
    }

    /** Returns a result for the id of each purchase. Nothing is sold after the deadline, by Redis's clock; 0 is none. */
    public Map<String, PurchaseResult> decide(List<Purchase> purchases, long deadline) {
        long saleId = purchases.getFirst().saleId();
        try {
            return sales.recentRow(saleId)
                    .map(sale -> decide(sale, purchases, deadline))
                    .orElseGet(() -> refuseAll(purchases, ErrorCode.LOADING));
        } catch (DataAccessException e) {
            // The script may have run before the failure.
            // The buyer finds out by repeating the purchase with the same key.
            outages.warn("Purchases of sale " + saleId + " have no known outcome", e);
            return refuseAll(purchases, ErrorCode.OUTCOME_UNKNOWN);
        }
    }

    private Map<String, PurchaseResult> decide(Sale sale, List<Purchase> purchases, long deadline) {
        var refusedByRules = new HashMap<String, PurchaseResult>();
        rules.forEach(rule -> rule.checkAll(sale, purchases).forEach(refusedByRules::putIfAbsent));
        List<Purchase> allowed = purchases.stream()
                .filter(purchase -> !refusedByRules.containsKey(purchase.id()))
                .map(Purchase::withoutToken)
                .toList();
        var results = new HashMap<>(refusedByRules);
        if (!allowed.isEmpty()) {
            results.putAll(runScript(sale, allowed, deadline));
        }

        // An accepted purchase is done. The rest gives a better answer to some of the refused ones.
        fallbacks.forEach(fallback -> results.putAll(fallback.answer(sale.id(), allowed, results, deadline)));
        results.putAll(earlierTickets.answer(sale.id(), purchases, results, refusedByRules.keySet()));
        return results;
    }

    private Map<String, PurchaseResult> runScript(Sale sale, List<Purchase> purchases, long deadline) {
        List<String> keys = SaleKeys.withSiblings(new SaleKeys(sale.id()).forPurchases(), sale);
        String[] args = {Json.write(purchases), Long.toString(deadline), maxBacklog};
        // When this returns, the tickets are on Redis's disk, and on a replica if there is one.
        Optional<String> json = redis.using(keys.getFirst(), master -> master.runDurably(SCRIPT, keys, args));
        if (json.isEmpty()) {
            return refuseAll(purchases, ErrorCode.LOADING);
        }
        var results = new HashMap<String, PurchaseResult>();
        ScriptReply reply = Json.read(json.get(), ScriptReply.class);
        for (int i = 0; i < purchases.size(); i++) {
            Purchase purchase = purchases.get(i);
            String code = reply.codes().get(i);
            PurchaseResult result = code.equals("reserved")
                    ? new PurchaseResult.Accepted(
                            Ticket.reserved(purchase, reply.serials().get(purchase.id())), 0)
                    : PurchaseResult.Refused.of(ErrorCode.ofWireName(code));
            results.put(purchase.id(), result);
        }
        return results;
    }

    private static Map<String, PurchaseResult> refuseAll(List<Purchase> purchases, ErrorCode refusal) {
        var results = new HashMap<String, PurchaseResult>();
        purchases.forEach(purchase -> results.put(purchase.id(), PurchaseResult.Refused.of(refusal)));
        return results;
    }
}
