package dev.stampede.sandbox.phone;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.sandbox.trade.Payment;
import dev.stampede.sandbox.trade.Trade;
import dev.stampede.sandbox.trade.Trades;
import org.springframework.stereotype.Component;

/** Scans and pays a code as a buyer would. Anyone who has the code may pay it. */
@Component
class SimulatedPhone {

    private final Trades trades;

    SimulatedPhone(Trades trades) {
        this.trades = trades;
    }

    /** Returns only if the trade can be paid with this code, or is paid. */
    Trade scan(String codeUrl) {
        Trade trade = trades.withCode(codeUrl.strip()).orElseThrow(SimulatedPhone::unknownCode);
        return trades.obstacle(trade, codeUrl.strip())
                .map(result -> requirePaid(new Payment(result, trade)).trade())
                .orElse(trade);
    }

    /** Returns only if the trade is paid, now or before. */
    Payment pay(String codeUrl) {
        return requirePaid(trades.pay(codeUrl.strip()).orElseThrow(SimulatedPhone::unknownCode));
    }

    private static Payment requirePaid(Payment payment) {
        return switch (payment.result()) {
            case PAID, ALREADY_PAID -> payment;
            case CLOSED -> throw ErrorCode.TRADE_CLOSED.exception();
            case EXPIRED -> throw ErrorCode.CODE_EXPIRED.exception();
            case CODE_VOID -> throw ErrorCode.CODE_VOID.exception();
        };
    }

    private static ProblemException unknownCode() {
        return ErrorCode.UNKNOWN_PAYMENT_CODE.exception();
    }
}
