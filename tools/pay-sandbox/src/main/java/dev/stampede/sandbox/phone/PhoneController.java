package dev.stampede.sandbox.phone;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.sandbox.callback.CallbackOutbox;
import dev.stampede.sandbox.refund.Refunds;
import dev.stampede.sandbox.trade.Trades;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PhoneController {

    private final SimulatedPhone phone;
    private final Trades trades;
    private final Refunds refunds;
    private final CallbackOutbox callbacks;

    PhoneController(SimulatedPhone phone, Trades trades, Refunds refunds, CallbackOutbox callbacks) {
        this.phone = phone;
        this.trades = trades;
        this.refunds = refunds;
        this.callbacks = callbacks;
    }

    @Operation(
            tags = "Sandbox",
            summary = "Pay a code, as a phone would",
            description = "Safe to repeat. 409 once the trade is closed or expired, or the code is void.")
    @PostMapping("/sandbox/pay")
    TransactionView payInSandbox(@Valid @RequestBody Scan scan) {
        return viewOf(phone.pay(scan.codeUrl()).trade().outTradeNo());
    }

    @Operation(tags = "Sandbox", summary = "The provider's record of an order")
    @GetMapping("/sandbox/transactions/{orderId}")
    TransactionView showSandboxTransaction(@PathVariable String orderId) {
        return viewOf(trades.numberOfOrder(orderId)
                .orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("transaction", orderId)));
    }

    private TransactionView viewOf(String outTradeNo) {
        // The trade is read last, so that its state is never older than the refunds shown with it.
        var refunded = refunds.totals(outTradeNo);
        var delivered = callbacks.totals(outTradeNo);
        return TransactionView.of(trades.find(outTradeNo).orElseThrow(), refunded, delivered);
    }

    @Schema(name = "SandboxScan")
    record Scan(@NotNull @Size(max = 200) String codeUrl) {}
}
