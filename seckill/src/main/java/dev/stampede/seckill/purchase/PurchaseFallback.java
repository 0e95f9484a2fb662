package dev.stampede.seckill.purchase;

import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.util.List;
import java.util.Map;

/** A second chance for purchases that the script has refused. The line is one. */
public interface PurchaseFallback {

    /** Returns new results, by id, for the purchases that it takes care of. */
    Map<String, PurchaseResult> answer(
            long saleId, List<Purchase> purchases, Map<String, PurchaseResult> results, long deadline);
}
