package dev.stampede.sandbox.refund;

import static java.util.Objects.requireNonNull;

import dev.stampede.sandbox.protocol.RandomText;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import dev.stampede.sandbox.protocol.WechatException;
import dev.stampede.sandbox.trade.Trade;
import dev.stampede.sandbox.trade.Trades;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Accepts refunds: each number once, and never more than was paid. */
@Component
public class Refunds {

    private static final int MAX_PER_TRADE = 50;
    private static final Duration MIN_GAP = Duration.ofMinutes(1);
    private static final Duration WINDOW = Duration.ofDays(365);

    private final RefundMapper refunds;
    private final Trades trades;
    private final MerchantBalance balance;

    Refunds(RefundMapper refunds, Trades trades, MerchantBalance balance) {
        this.refunds = refunds;
        this.trades = trades;
        this.balance = balance;
    }

    @Transactional
    RefundReply accept(RefundRequest request) {
        // The row lock serializes duplicate requests, so that the later ones find the first one's refund.
        Trade trade = tradeNumber(request)
                .flatMap(trades::lock)
                .orElseThrow(() -> WechatErrorCode.RESOURCE_NOT_EXISTS.because("There is no such trade."));
        if (request.amount().total() != trade.totalCents()) {
            throw WechatErrorCode.INVALID_REQUEST.because("amount.total differs from the trade's.");
        }
        Refund refund = refunds.find(request.outRefundNo()).orElseGet(() -> create(request, trade));
        if (!refund.outTradeNo().equals(trade.outTradeNo())
                || refund.refundCents() != request.amount().refund()) {
            throw numberUsed();
        }
        return RefundReply.of(refund, trade);
    }

    RefundReply query(String outRefundNo) {
        refunds.countQuery(outRefundNo);
        Refund refund = refunds.find(outRefundNo)
                .orElseThrow(() -> WechatErrorCode.RESOURCE_NOT_EXISTS.because("No refund has that out_refund_no."));
        return RefundReply.of(refund, trades.find(refund.outTradeNo()).orElseThrow());
    }

    public Totals totals(String outTradeNo) {
        List<Refund> all = refunds.ofTrade(outTradeNo);
        return new Totals(
                all.size(),
                all.stream()
                        .filter(refund -> refund.status() == Refund.Status.SUCCESS)
                        .mapToLong(Refund::refundCents)
                        .sum(),
                all.stream().mapToLong(Refund::queries).sum());
    }

    private Optional<String> tradeNumber(RefundRequest request) {
        if (request.transactionId() != null) {
            return trades.numberOfTransaction(request.transactionId());
        }
        if (request.outTradeNo() == null) {
            throw WechatErrorCode.PARAM_ERROR.because("transaction_id or out_trade_no is required.");
        }
        return Optional.of(request.outTradeNo());
    }

    private Refund create(RefundRequest request, Trade trade) {
        Instant now = Instant.now();
        long cents = request.amount().refund();
        if (!trades.reserveRefund(trade.outTradeNo(), cents)) {
            throw WechatErrorCode.INVALID_REQUEST.because(
                    trade.state().isPaid()
                            ? "amount.refund is more than is left to refund."
                            : "The trade is not paid.");
        }
        checkLimits(trade, now);
        balance.check(now);
        var refund = new Refund(
                request.outRefundNo(),
                "50" + RandomText.digits(27),
                trade.outTradeNo(),
                cents,
                request.notifyUrl(),
                now,
                null,
                Refund.Status.PROCESSING,
                0);
        try {
            refunds.insert(refund);
        } catch (DuplicateKeyException takenByAnotherTrade) {
            throw numberUsed();
        }
        return refund;
    }

    private void checkLimits(Trade trade, Instant now) {
        List<Refund> earlier = refunds.ofTrade(trade.outTradeNo());
        if (requireNonNull(trade.paidAt()).plus(WINDOW).isBefore(now)) {
            throw WechatErrorCode.INVALID_REQUEST.because("The trade was paid more than 365 days ago.");
        }
        if (earlier.size() >= MAX_PER_TRADE) {
            throw WechatErrorCode.INVALID_REQUEST.because("A trade takes at most " + MAX_PER_TRADE + " refunds.");
        }
        if (earlier.stream()
                .anyMatch(it -> it.status() != Refund.Status.CLOSED
                        && it.createdAt().plus(MIN_GAP).isAfter(now))) {
            throw WechatErrorCode.FREQUENCY_LIMITED.because("The refunds of one trade must be a minute apart.");
        }
    }

    private static WechatException numberUsed() {
        return WechatErrorCode.INVALID_REQUEST.because("out_refund_no was used for another trade or amount.");
    }

    /** How many refunds of a trade were accepted, the sum of those that have succeeded, and how often they were queried. */
    public record Totals(int accepted, long refundedCents, long queries) {}
}
