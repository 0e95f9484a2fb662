package dev.stampede.seckill.purchase;

import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.LiveSales;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Applies every {@link PurchaseRule} to a batch. */
@Component
public class PurchaseRules {
    private final List<PurchaseRule> rules;
    private final LiveSales sales;

    public PurchaseRules(List<PurchaseRule> rules, LiveSales sales) {
        this.rules = rules;
        this.sales = sales;
    }

    /** The first refusal for the id of each purchase that has one. */
    Map<String, PurchaseResult> refusals(long saleId, List<Purchase> purchases) {
        if (rules.isEmpty()) {
            return Map.of();
        }
        Optional<Sale> sale = sales.row(saleId);
        var refusals = new HashMap<String, PurchaseResult>();
        for (Purchase purchase : purchases) {
            // Without its sale no rule can be checked, so the purchase must not reach the script.
            Optional<PurchaseResult.Refused> refusal =
                    sale.isPresent() ? firstRefusal(sale.get(), purchase) : Optional.of(Refusal.LOADING.result());
            refusal.ifPresent(refused -> refusals.put(purchase.id(), refused));
        }
        return refusals;
    }

    private Optional<PurchaseResult.Refused> firstRefusal(Sale sale, Purchase purchase) {
        return rules.stream()
                .flatMap(rule -> rule.check(sale, purchase).stream())
                .findFirst();
    }
}
