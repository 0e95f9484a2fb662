package dev.stampede.sandbox.trade;

import dev.stampede.sandbox.callback.Callbacks;
import dev.stampede.sandbox.fault.Switchboard;
import dev.stampede.sandbox.protocol.ErrorCode;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.protocol.RandomText;
import dev.stampede.sandbox.protocol.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The life of a trade. */
@Component
public class Trades {

    private static final Duration CODE_LIFE = Duration.ofHours(2);

    private final TradeMapper trades;
    private final Callbacks callbacks;
    private final Switchboard switchboard;
    private final Merchant merchant;

    Trades(TradeMapper trades, Callbacks callbacks, Switchboard switchboard, Merchant merchant) {
        this.trades = trades;
        this.callbacks = callbacks;
        this.switchboard = switchboard;
        this.merchant = merchant;
    }

    /** Returns a new code, which voids any earlier one. A repeat leaves the trade's expiry as it was. */
    @Transactional
    String prepay(Prepay prepay) {
        Instant now = Instant.now();
        String number = prepay.outTradeNo();
        String fingerprint = prepay.fingerprint();
        String codeUrl = "weixin://wxpay/bizpayurl?pr=" + RandomText.letters(24);
        trades.createIfAbsent(prepay, fingerprint, prepay.expiry(now));
        if (!trades.replaceCode(number, fingerprint, codeUrl, now.plus(CODE_LIFE))) {
            throw switch (trades.find(number).orElseThrow().state()) {
                case SUCCESS, REFUND -> alreadyPaid();
                case CLOSED -> ErrorCode.ORDER_CLOSED.because("The trade is closed.");
                case NOTPAY -> ErrorCode.OUT_TRADE_NO_USED.because("out_trade_no was used with other parameters.");
            };
        }
        trades.rememberCode(codeUrl, number);
        return codeUrl;
    }

    Trade query(String outTradeNo) {
        trades.countQuery(outTradeNo);
        return find(outTradeNo).orElseThrow(() -> ErrorCode.ORDER_NOT_EXIST.because("No trade has that out_trade_no."));
    }

    /** Closing an unknown number succeeds and leaves no trace, so a prepay that it overtook still makes a trade. */
    void close(String outTradeNo) {
        if (find(outTradeNo).isPresent() && !trades.markClosed(outTradeNo)) {
            throw alreadyPaid();
        }
    }

    /** Empty if no such code was ever given out. */
    @Transactional
    public Optional<Payment> pay(String codeUrl) {
        return trades.numberOfCode(codeUrl).map(number -> pay(number, codeUrl));
    }

    private Payment pay(String outTradeNo, String codeUrl) {
        String transactionId = "42" + RandomText.digits(26);
        boolean paid = trades.markPaid(
                outTradeNo,
                codeUrl,
                transactionId,
                Instant.now(),
                switchboard.faults().acceptAfterClose());
        Trade trade = find(outTradeNo).orElseThrow();
        if (paid) {
            callbacks.announce(Callbacks.Event.PAID, outTradeNo, trade.notifyUrl(), TradeReply.of(trade, merchant));
            return new Payment(Payment.Result.PAID, trade);
        }
        var result = switch (trade.state()) {
            case SUCCESS, REFUND -> Payment.Result.ALREADY_PAID;
            case CLOSED -> Payment.Result.CLOSED;
            case NOTPAY -> trade.codeUrl().equals(codeUrl) ? Payment.Result.EXPIRED : Payment.Result.CODE_VOID;
        };
        return new Payment(result, trade);
    }

    /** False if the trade is unpaid, or if less than this is left to refund. */
    public boolean promiseRefund(String outTradeNo, long cents) {
        return trades.promiseRefund(outTradeNo, cents);
    }

    public Optional<Trade> find(String outTradeNo) {
        return trades.find(outTradeNo);
    }

    /** Holds off every other change to the trade until the caller's transaction ends. */
    public Optional<Trade> lock(String outTradeNo) {
        return trades.lock(outTradeNo);
    }

    public Optional<Trade> withCode(String codeUrl) {
        return trades.numberOfCode(codeUrl).flatMap(trades::find);
    }

    public Optional<String> numberOfTransaction(String transactionId) {
        return trades.numberOfTransaction(transactionId);
    }

    private static Refusal alreadyPaid() {
        return ErrorCode.ORDERPAID.because("The trade is paid.");
    }
}
