package dev.stampede.gateway.purchase;

import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.util.List;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Stands around the purchase path. A bean of this type may answer a purchase by itself, or look at its result. */
public interface PurchaseFilter {

    Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next);

    /** Puts the filters around {@code last}. The first filter sees a purchase first. */
    static Function<Purchase, Mono<PurchaseResult>> chain(
            List<PurchaseFilter> filters, Function<Purchase, Mono<PurchaseResult>> last) {
        if (filters.isEmpty()) {
            return last;
        }
        PurchaseFilter first = filters.getFirst();
        var rest = chain(filters.subList(1, filters.size()), last);
        return purchase -> first.filter(purchase, rest);
    }
}
