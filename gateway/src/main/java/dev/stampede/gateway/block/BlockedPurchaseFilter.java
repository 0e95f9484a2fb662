package dev.stampede.gateway.block;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.util.function.Function;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Refuses a blocked account's purchase before anything else looks at it. */
@Component
@Order(0)
class BlockedPurchaseFilter implements PurchaseFilter {

    private final BlockedAccounts blocked;

    BlockedPurchaseFilter(BlockedAccounts blocked) {
        this.blocked = blocked;
    }

    @Override
    public Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next) {
        ApiError refusal = blocked.refusalOf(purchase.buyerId()).orElse(null);
        return refusal == null ? next.apply(purchase) : Mono.just(new PurchaseResult.Refused(refusal, null, 1));
    }
}
