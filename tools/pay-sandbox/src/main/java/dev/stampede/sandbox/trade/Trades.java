package dev.stampede.sandbox.trade;

import dev.stampede.sandbox.callback.CallbackOutbox;
import dev.stampede.sandbox.fault.ActiveFaults;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.protocol.RandomText;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import dev.stampede.sandbox.protocol.WechatException;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Creates, pays and closes trades. */
@Component
public class Trades {

    private final TradeMapper trades;
    private final PaymentCodeMapper codes;
    private final CallbackOutbox callbacks;
    private final ActiveFaults activeFaults;
    private final Merchant merchant;

    Trades(
            TradeMapper trades,
            PaymentCodeMapper codes,
            CallbackOutbox callbacks,
            ActiveFaults activeFaults,
            Merchant merchant) {
        this.trades = trades;
        this.codes = codes;
        this.callbacks = callbacks;
        this.activeFaults = activeFaults;
        this.merchant = merchant;
    }

    /** Returns a new code, which voids any earlier one. A repeat leaves the trade's expiry as it was. */
    @Transactional
    String prepay(PrepayRequest prepay, TradeType type) {
        Instant now = Instant.now();
        String number = prepay.outTradeNo();
        String fingerprint = prepay.fingerprint(type);
        String codeUrl = type.code(RandomText.letters(24));
        trades.createIfAbsent(prepay, fingerprint, prepay.expiry(now));
        if (!trades.replaceCode(number, fingerprint, codeUrl, now.plus(type.codeLife()))) {
            throw switch (trades.find(number).orElseThrow().state()) {
                case SUCCESS, REFUND -> alreadyPaid();
                case CLOSED -> WechatErrorCode.ORDER_CLOSED.because("The trade is closed.");
                case NOTPAY ->
                    WechatErrorCode.OUT_TRADE_NO_USED.because("out_trade_no was used with other parameters.");
            };
        }
        codes.insert(new PaymentCodeMapper.PaymentCode(codeUrl, number));
        return codeUrl;
    }

    Trade query(String outTradeNo) {
        trades.countQuery(outTradeNo);
        return find(outTradeNo)
                .orElseThrow(() -> WechatErrorCode.ORDER_NOT_EXIST.because("No trade has that out_trade_no."));
    }

    /** Closing an unknown number succeeds and leaves no trace, so a prepay that arrives later still creates the trade. */
    void close(String outTradeNo) {
        if (find(outTradeNo).isPresent() && !trades.markClosed(outTradeNo)) {
            throw alreadyPaid();
        }
    }

    /** Empty if no such code was ever given out. */
    @Transactional
    public Optional<Payment> pay(String codeUrl) {
        return numberOfCode(codeUrl).map(number -> pay(number, codeUrl));
    }

    private Payment pay(String outTradeNo, String codeUrl) {
        String transactionId = "42" + RandomText.digits(26);
        boolean paid = trades.markPaid(
                outTradeNo,
                codeUrl,
                transactionId,
                Instant.now(),
                activeFaults.get().acceptAfterClose());
        Trade trade = find(outTradeNo).orElseThrow();
        if (paid) {
            callbacks.enqueue(CallbackOutbox.Event.PAID, outTradeNo, trade.notifyUrl(), TradeReply.of(trade, merchant));
            return new Payment(Payment.Result.PAID, trade);
        }
        return new Payment(whyNotPaid(trade, codeUrl), trade);
    }

    /** How a payment with this code would fail just now. Empty if it would go through. */
    public Optional<Payment.Result> obstacle(Trade trade, String codeUrl) {
        boolean current = trade.codeUrl().equals(codeUrl) && !trade.state().isPaid();
        boolean open = trade.state() == TradeState.NOTPAY && !trades.isOverdue(trade.outTradeNo(), Instant.now());
        return current && (open || activeFaults.get().acceptAfterClose())
                ? Optional.empty()
                : Optional.of(whyNotPaid(trade, codeUrl));
    }

    private static Payment.Result whyNotPaid(Trade trade, String codeUrl) {
        return switch (trade.state()) {
            case SUCCESS, REFUND -> Payment.Result.ALREADY_PAID;
            case CLOSED -> Payment.Result.CLOSED;
            case NOTPAY -> trade.codeUrl().equals(codeUrl) ? Payment.Result.EXPIRED : Payment.Result.CODE_VOID;
        };
    }

    /** False if the trade is unpaid, or if less than this is left to refund. */
    public boolean reserveRefund(String outTradeNo, long cents) {
        return trades.reserveRefund(outTradeNo, cents);
    }

    /** The money of a closed refund can be refunded again. */
    public void releaseRefund(String outTradeNo, long cents) {
        trades.releaseRefund(outTradeNo, cents);
    }

    /** An order may have further trades, whose numbers end in -2, -3 and so on. This is the paid one, or else the newest. */
    public Optional<String> numberOfOrder(String orderId) {
        return trades.numberOfOrder(orderId);
    }

    public Optional<Trade> find(String outTradeNo) {
        return trades.find(outTradeNo);
    }

    /** Locks the trade's row until the caller's transaction ends. */
    public Optional<Trade> lock(String outTradeNo) {
        return trades.lock(outTradeNo);
    }

    public Optional<Trade> withCode(String codeUrl) {
        return numberOfCode(codeUrl).flatMap(trades::find);
    }

    public Optional<String> numberOfTransaction(String transactionId) {
        return trades.withTransactionId(transactionId).map(Trade::outTradeNo);
    }

    private Optional<String> numberOfCode(String codeUrl) {
        return Optional.ofNullable(codes.selectById(codeUrl)).map(PaymentCodeMapper.PaymentCode::outTradeNo);
    }

    private static WechatException alreadyPaid() {
        return WechatErrorCode.ORDERPAID.because("The trade is paid.");
    }
}
