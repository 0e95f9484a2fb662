package dev.stampede.sandbox.phone;

import dev.stampede.common.api.Problem;
import dev.stampede.common.api.ProblemException;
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
            case CLOSED -> throw conflict("trade_closed", "The shop has closed this payment.");
            case EXPIRED -> throw conflict("code_expired", "The time to pay with this code has run out.");
            case CODE_VOID -> throw conflict("code_void", "A newer code has replaced this one.");
        };
    }

    private static ProblemException unknownCode() {
        return Problem.of(404, "The sandbox has given out no such code.").asException();
    }

    private static ProblemException conflict(String code, String detail) {
        return Problem.of(409, code, detail).asException();
    }
}
