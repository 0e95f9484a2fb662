package dev.stampede.seckill.purchase;

import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.seckill.sale.Sale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Says who may buy. Each bean of this type sees every purchase before the script does, and may refuse it. A rule runs
 * inside a batch, so it must never wait for MySQL or for another service.
 */
public interface PurchaseRule {

    /** Empty if the purchase may go on. {@link Purchase#claims} has what the buyer's token says. */
    Optional<PurchaseResult.Refused> check(Sale sale, Purchase purchase);

    /** The refusals in a batch, by the purchase's id. A rule that asks Redis overrides this, to ask only once. */
    default Map<String, PurchaseResult.Refused> checkAll(Sale sale, List<Purchase> purchases) {
        var refusals = new HashMap<String, PurchaseResult.Refused>();
        purchases.forEach(purchase -> check(sale, purchase).ifPresent(refused -> refusals.put(purchase.id(), refused)));
        return refusals;
    }
}
