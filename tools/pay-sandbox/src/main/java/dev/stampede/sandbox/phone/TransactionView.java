package dev.stampede.sandbox.phone;

import dev.stampede.sandbox.callback.CallbackOutbox;
import dev.stampede.sandbox.refund.Refunds;
import dev.stampede.sandbox.trade.Trade;
import dev.stampede.sandbox.trade.TradeState;
import io.swagger.v3.oas.annotations.media.Schema;

/**
 * The provider's record of an order, for a test or an audit to compare with the shop's.
 *
 * @param paidCents what the buyer paid, which a refund does not lower
 * @param refundedCents the sum of the refunds that have succeeded
 * @param queries how often the merchant has queried the trade
 * @param refunds how many refund numbers were accepted
 * @param refundQueries how often the merchant has queried those refunds
 */
@Schema(name = "SandboxTransaction")
record TransactionView(
        TradeState tradeState,
        long paidCents,
        long refundedCents,
        long queries,
        int refunds,
        long refundQueries,
        long callbacksAcknowledged,
        long callbacksFailed) {

    static TransactionView of(Trade trade, Refunds.Totals refunds, CallbackOutbox.Totals callbacks) {
        return new TransactionView(
                trade.state(),
                trade.state().isPaid() ? trade.totalCents() : 0,
                refunds.refundedCents(),
                trade.queries(),
                refunds.accepted(),
                refunds.queries(),
                callbacks.acknowledged(),
                callbacks.failed());
    }
}
