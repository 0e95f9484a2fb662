package dev.stampede.seckill.purchase;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.seckill.stock.SaleScript;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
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

    /** Returns new results, by id, for the purchases with one of those three refusals. */
    Map<String, PurchaseResult> answer(long saleId, List<Purchase> purchases, Map<String, PurchaseResult> results) {
        var refused = new LinkedHashMap<Purchase, ErrorCode>();
        for (Purchase purchase : purchases) {
            if (results.get(purchase.id()) instanceof PurchaseResult.Refused result) {
                EXPLAINED.stream().filter(result::is).forEach(refusal -> refused.put(purchase, refusal));
            }
        }
        return lookUp(saleId, refused.keySet(), (purchase, found) -> {
            ErrorCode refusal = requireNonNull(refused.get(purchase));
            if (refusal == ErrorCode.KEY_REUSED) {
                return PurchaseResult.Refused.of(
                        ErrorCode.OUTCOME_UNKNOWN); // Its ticket went between the two scripts, as in a rebuild.
            }
            return new PurchaseResult.Refused(refusal.with(), found.latest(), 1);
        });
    }

    /** Returns results, by id, for the purchases that the rules have refused. Only a repeat gets a different one. */
    Map<String, PurchaseResult> answerRepeats(
            long saleId, List<Purchase> purchases, Map<String, PurchaseResult> refusals) {
        List<Purchase> refused = purchases.stream()
                .filter(purchase -> refusals.containsKey(purchase.id()))
                .map(Purchase::withoutToken)
                .toList();
        return lookUp(saleId, refused, (purchase, _) -> requireNonNull(refusals.get(purchase.id())));
    }

    /** A purchase whose key has succeeded before gets that ticket, or a 422. {@code ifKeyIsNew} answers the others. */
    private Map<String, PurchaseResult> lookUp(
            long saleId, Collection<Purchase> purchases, BiFunction<Purchase, Found, PurchaseResult> ifKeyIsNew) {
        if (purchases.isEmpty()) {
            return Map.of();
        }
        Optional<String> json = script.run(saleId, purchases);
        var answers = new HashMap<String, PurchaseResult>();
        if (json.isEmpty()) {
            purchases.forEach(purchase -> answers.put(purchase.id(), PurchaseResult.Refused.of(ErrorCode.LOADING)));
            return answers;
        }
        Iterator<Found> inOrder = Json.readList(json.get(), Found.class).iterator();
        for (Purchase purchase : purchases) {
            Found found = inOrder.next();
            if (found.repeated() != null) {
                answers.put(purchase.id(), new PurchaseResult.Accepted(found.repeated(), 0));
            } else if (found.keyReused()) {
                answers.put(purchase.id(), PurchaseResult.Refused.of(ErrorCode.KEY_REUSED));
            } else {
                answers.put(purchase.id(), ifKeyIsNew.apply(purchase, found));
            }
        }
        return answers;
    }
}
