package dev.stampede.seckill.purchase;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.PurchaseResult.Refused;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.seckill.stock.SaleScript;
import java.util.HashMap;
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
    private static final List<ErrorCode> EXPLAINED =
            List.of(ErrorCode.KEY_REUSED, ErrorCode.LIMIT_REACHED, ErrorCode.SOLD_OUT);

    private record Found(
            @Nullable Ticket repeated,
            boolean keyReused,
            @Nullable List<Ticket> latest) {}

    private final SaleScript script;

    EarlierTickets(Masters redis) {
        script = new SaleScript(redis, "ticket/earlier.lua");
    }

    /**
     * Returns new results, by id, for some of the refused purchases. Those that a rule has refused are looked up too: a
     * rule's answer may change, and a buyer who has won before must still get the ticket when they repeat the purchase.
     */
    Map<String, PurchaseResult> answer(
            long saleId, List<Purchase> purchases, Map<String, PurchaseResult> results, Set<String> refusedByRules) {
        List<Purchase> refused = purchases.stream()
                .filter(purchase -> refusedByRules.contains(purchase.id())
                        || (results.get(purchase.id()) instanceof Refused refusal
                                && EXPLAINED.contains(refusal.code())))
                .map(Purchase::withoutToken)
                .toList();
        if (refused.isEmpty()) {
            return Map.of();
        }
        Optional<List<Found>> reply = script.run(saleId, refused).map(json -> Json.readList(json, Found.class));
        var answers = new HashMap<String, PurchaseResult>();
        for (int i = 0; i < refused.size(); i++) {
            String id = refused.get(i).id();
            if (reply.isEmpty()) {
                answers.put(id, Refused.of(ErrorCode.LOADING));
            } else {
                var refusal = (Refused) requireNonNull(results.get(id));
                answers.put(id, resultOf(reply.get().get(i), refusal, refusedByRules.contains(id)));
            }
        }
        return answers;
    }

    private static PurchaseResult resultOf(Found found, Refused refusal, boolean refusedByRule) {
        if (found.repeated() != null) {
            return new PurchaseResult.Accepted(found.repeated(), 0);
        }
        if (found.keyReused()) {
            return Refused.of(ErrorCode.KEY_REUSED);
        }
        if (refusedByRule) {
            return refusal;
        }
        if (refusal.code() == ErrorCode.KEY_REUSED) {
            // purchase.lua saw a ticket for this key, and now it is gone, as after a rebuild between the two scripts.
            return Refused.of(ErrorCode.OUTCOME_UNKNOWN);
        }
        return new Refused(refusal.error(), found.latest(), 1);
    }
}
