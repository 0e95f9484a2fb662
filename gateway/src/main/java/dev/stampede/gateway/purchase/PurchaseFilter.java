package dev.stampede.gateway.purchase;

import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.util.concurrent.CompletableFuture;

/**
 * Like a servlet filter, but for purchases. Each bean of this type sees a purchase before the batcher does, in the order
 * of {@code @Order}. It may answer the purchase itself, or pass it on and look at the result. It must not block.
 */
public interface PurchaseFilter {

    /** The filters that come later, and then the batcher. */
    interface Chain {
        CompletableFuture<PurchaseResult> submit(Purchase purchase);
    }

    CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next);
}
