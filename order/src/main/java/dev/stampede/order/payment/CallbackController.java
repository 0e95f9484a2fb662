package dev.stampede.order.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.provider.Callback;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.Trade;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.Instant;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Receives WeChat Pay's callbacks. They only save time: polling would find the same payments and refunds. */
@RestController
public class CallbackController {

    public static final String PATH = "/api/payments/wechat/notify";

    /** The error body that WeChat Pay expects. After an error it sends the callback again later. */
    record CallbackRefusal(String code, String message) {}

    private final OutageLog refusals = new OutageLog(CallbackController.class);
    private final PaymentProvider provider;
    private final Orders orders;
    private final PaymentMapper payments;
    private final PaymentTransactions transactions;
    private final TradeRecords tradeRecords;
    private final PollingQueue queue;

    CallbackController(
            PaymentProvider provider,
            Orders orders,
            PaymentMapper payments,
            PaymentTransactions transactions,
            TradeRecords tradeRecords,
            PollingQueue queue) {
        this.provider = provider;
        this.orders = orders;
        this.payments = payments;
        this.transactions = transactions;
        this.tradeRecords = tradeRecords;
        this.queue = queue;
    }

    @Operation(tags = "Orders", summary = "WeChat Pay's callback", description = "204 once the payment is stored.")
    @PostMapping(PATH)
    ResponseEntity<CallbackRefusal> takeCallback(
            @Parameter(hidden = true) @RequestHeader HttpHeaders headers, @RequestBody byte[] body) {
        try {
            switch (provider.verifyCallback(headers, new String(body, UTF_8))) {
                case Callback.PaymentMade(Trade.Paid money) -> takePayment(money);
                case Callback.StatusChanged(String tradeNumber) ->
                    paymentOf(tradeNumber).ifPresent(payment -> queue.trySchedule(payment.orderId(), Instant.now()));
            }
            return ResponseEntity.noContent().build();
        } catch (ProviderFailure refusal) {
            refusals.warn("Refused a callback", refusal);
            return ResponseEntity.badRequest()
                    .body(new CallbackRefusal("FAIL", refusal.error().detail()));
        }
    }

    private void takePayment(Trade.Paid money) {
        Payment payment = paymentOf(money.tradeNumber())
                .orElseThrow(() -> new ProviderFailure(
                        ProviderFailure.Kind.REFUSED,
                        ErrorCode.CALLBACK_REFUSED.with("This shop has started no payment with that out_trade_no.")));
        boolean knownTrade = payment.tradeNumber().equals(money.tradeNumber())
                || payment.replacedTradeNumbers().contains(money.tradeNumber());
        if (knownTrade && !payment.needsCheck()) {
            transactions.recordPayment(orders.require(payment.orderId()), money);
        } else {
            // The row is behind the provider, and this callback may be too.
            // Only a query tells which trade is the order's.
            var _ = tradeRecords.recheck(money.tradeNumber());
        }
    }

    private Optional<Payment> paymentOf(String tradeNumber) {
        return TradeNumber.parse(tradeNumber).map(TradeNumber::orderId).flatMap(payments::find);
    }
}
