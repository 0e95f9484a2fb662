package dev.stampede.seckill.admission;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.seckill.purchase.PurchaseRule;
import dev.stampede.seckill.sale.Sale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** In a sale by invitation, only those who have used a code may buy or join the line. */
@Component
@Order(2)
class InvitationRule implements PurchaseRule {

    private static final PurchaseResult.Refused NOT_INVITED = PurchaseResult.Refused.of(ErrorCode.NOT_INVITED);

    private final InvitedBuyers invited;

    InvitationRule(InvitedBuyers invited) {
        this.invited = invited;
    }

    @Override
    public Optional<PurchaseResult.Refused> check(Sale sale, Purchase purchase) {
        return Optional.ofNullable(checkAll(sale, List.of(purchase)).get(purchase.id()));
    }

    @Override
    public Map<String, PurchaseResult.Refused> checkAll(Sale sale, List<Purchase> purchases) {
        if (!sale.inviteOnly()) {
            return Map.of();
        }
        List<Boolean> found = invited.contains(
                sale.id(), purchases.stream().map(Purchase::buyerId).toList());
        var refusals = new HashMap<String, PurchaseResult.Refused>();
        for (int i = 0; i < purchases.size(); i++) {
            if (!found.get(i)) {
                refusals.put(purchases.get(i).id(), NOT_INVITED);
            }
        }
        return refusals;
    }
}
