package dev.stampede.seckill.admission;

import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.seckill.purchase.PurchaseRule;
import dev.stampede.seckill.sale.Sale;
import java.time.Instant;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Keeps out the accounts that were made for a sale: those from its {@code accountsBefore} on. */
@Component
@Order(1)
class AccountAgeRule implements PurchaseRule {

    @Override
    public Optional<PurchaseResult.Refused> check(Sale sale, Purchase purchase) {
        Instant cutOff = sale.accountsBefore();
        if (cutOff == null || registeredAt(purchase).isBefore(cutOff)) {
            return Optional.empty();
        }
        return Optional.of(PurchaseResult.Refused.of(ErrorCode.ACCOUNT_TOO_NEW, cutOff));
    }

    /** An account whose token lacks the claim counts as old. */
    private static Instant registeredAt(Purchase purchase) {
        double seconds =
                purchase.claims().path(AccessTokens.REGISTERED_AT_CLAIM).asDouble(0);
        return Instant.ofEpochMilli(Math.round(seconds * 1000));
    }
}
