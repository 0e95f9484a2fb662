package dev.stampede.order.provider;

import dev.stampede.contracts.error.ErrorCode;
import java.util.Optional;
import org.springframework.http.HttpHeaders;

/**
 * The company that takes the buyer's money. It knows a payment by its trade number, and a refund by its refund number.
 * The shop chooses both, so every call is idempotent. Any method may throw {@link ProviderFailure}.
 */
public interface PaymentProvider {
    /** False if the shop has no merchant account. Every other method then fails. */
    boolean hasMerchant();

    /** Opens the trade, and returns what the buyer pays it with. A repeat returns a new code, and voids the last. */
    String prepay(Prepay prepay);

    Trade query(String tradeNumber);

    /** Asks the provider to take no money for the trade. Only a query afterwards tells whether that worked. */
    void close(String tradeNumber);

    /** Asks for all of the money to go back. The provider only accepts the request now, and does it later. */
    RefundState refund(String tradeNumber, String refundNumber, long cents);

    /** Empty if the provider has accepted no refund with this number. */
    Optional<RefundState> queryRefund(String refundNumber);

    /** Fails unless the callback is genuine, recent and for this merchant. */
    Callback verifyCallback(HttpHeaders headers, String body);

    /**
     * A close may fail because the trade is paid, or report success while the buyer is paying. So the query decides. A
     * failure of the close is thrown only if the trade is still open.
     */
    default Trade closeAndQuery(String tradeNumber) {
        try {
            close(tradeNumber);
        } catch (ProviderFailure failure) {
            Trade trade = query(tradeNumber);
            if (trade instanceof Trade.Open) {
                throw failure;
            }
            return trade;
        }
        return query(tradeNumber);
    }

    /** The same, but fails if the trade is still open. So the trade that it returns is either paid, or cannot be paid. */
    default Trade closeOrFail(String tradeNumber) {
        Trade trade = closeAndQuery(tradeNumber);
        if (trade instanceof Trade.Open) {
            throw new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.TRADE_NOT_CLOSED.with());
        }
        return trade;
    }
}
