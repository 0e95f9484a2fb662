package dev.stampede.gateway.block;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Refuses a blocked account's purchase before anything else looks at it. */
@Component
@Order(0)
class BlockedPurchaseFilter implements PurchaseFilter {

    private final BlockedAccounts blocked;

    BlockedPurchaseFilter(BlockedAccounts blocked) {
        this.blocked = blocked;
    }

    @Override
    public CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next) {
        ApiError refusal = blocked.refusalOf(purchase.buyerId()).orElse(null);
        return refusal == null ? next.submit(purchase) : completedFuture(new PurchaseResult.Refused(refusal, null, 1));
    }
}
