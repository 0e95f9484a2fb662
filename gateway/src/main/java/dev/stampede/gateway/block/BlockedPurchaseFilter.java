package dev.stampede.gateway.block;

import dev.stampede.common.auth.BlockList;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.util.function.Function;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Refuses a blocked account's purchase before anything else looks at it. */
@Component
@Order(0)
class BlockedPurchaseFilter implements PurchaseFilter {

    private static final Mono<PurchaseResult> BLOCKED = Mono.just(PurchaseResult.Refused.of(
            BlockList.BLOCKED.status(), BlockList.BLOCKED.code(), BlockList.BLOCKED.detail()));

    private final BlockedAccounts blocked;

    BlockedPurchaseFilter(BlockedAccounts blocked) {
        this.blocked = blocked;
    }

    @Override
    public Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next) {
        return blocked.contains(purchase.buyerId()) ? BLOCKED : next.apply(purchase);
    }
}
