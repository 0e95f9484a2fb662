package dev.stampede.seckill.purchase;

import dev.stampede.common.api.Json;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.stock.SaleScript;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Calls {@code ticket/earlier.lua}. A repeated purchase gets its ticket as it is now, and a buyer who hears "sold out"
 * or "limit reached" gets the tickets that they already have.
 */
final class EarlierTickets {
    private static final List<Refusal> EXPLAINED = List.of(Refusal.KEY_REUSED, Refusal.LIMIT_REACHED, Refusal.SOLD_OUT);

    private record Found(
            @Nullable Ticket repeated,
            boolean keyReused,
            @Nullable List<Ticket> latest) {
        boolean keyIsUsed() {
            return repeated != null || keyReused;
        }
    }

    private final SaleScript script;

    EarlierTickets(Masters redis) {
        script = new SaleScript(redis, "ticket/earlier.lua");
    }

    /** Returns new results, by id, for the purchases with one of those three refusals. */
    Map<String, PurchaseResult> answer(long saleId, List<Purchase> purchases, Map<String, PurchaseResult> results) {
        var refused = new LinkedHashMap<Purchase, Refusal>();
        for (Purchase purchase : purchases) {
            if (results.get(purchase.id()) instanceof PurchaseResult.Refused result) {
                EXPLAINED.stream().filter(result::is).forEach(refusal -> refused.put(purchase, refusal));
            }
        }
        if (refused.isEmpty()) {
            return Map.of();
        }
        Optional<Iterator<Found>> found = script.run(saleId, refused.keySet())
                .map(json -> Json.readList(json, Found.class).iterator());
        var answers = new HashMap<String, PurchaseResult>();
        refused.forEach((purchase, refusal) -> answers.put(
                purchase.id(), found.isPresent() ? resultOf(refusal, found.get().next()) : Refusal.LOADING.result()));
        return answers;
    }

    /** Returns results, by id, for those of the refused purchases whose key has succeeded before. */
    Map<String, PurchaseResult> repeatsAmong(long saleId, List<Purchase> purchases, Set<String> refusedIds) {
        if (refusedIds.isEmpty()) {
            return Map.of();
        }
        List<Purchase> refused = purchases.stream()
                .filter(purchase -> refusedIds.contains(purchase.id()))
                .map(Purchase::withoutToken)
                .toList();
        Optional<List<Found>> found = script.run(saleId, refused).map(json -> Json.readList(json, Found.class));
        var answers = new HashMap<String, PurchaseResult>();
        for (int i = 0; i < refused.size(); i++) {
            String id = refused.get(i).id();
            if (found.isEmpty()) {
                answers.put(id, Refusal.LOADING.result());
            } else if (found.get().get(i).keyIsUsed()) {
                answers.put(id, resultOf(Refusal.KEY_REUSED, found.get().get(i)));
            }
        }
        return answers;
    }

    private static PurchaseResult resultOf(Refusal refusal, Found found) {
        if (found.repeated() != null) {
            return new PurchaseResult.Accepted(found.repeated(), 0);
        }
        if (found.keyReused()) {
            return Refusal.KEY_REUSED.result();
        }
        if (refusal == Refusal.KEY_REUSED) {
            return Refusal.UNKNOWN.result(); // Its ticket went between the two scripts, as in a rebuild.
        }
        return found.latest() == null ? refusal.result() : refusal.resultWith(found.latest());
    }
}
