package dev.stampede.order.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.wechat.CallbackVerifier;
import dev.stampede.order.wechat.ProviderFailure;
import dev.stampede.order.wechat.Trade;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Receives WeChat Pay's payment callbacks. They only save time: polling would find the same payments. */
@RestController
public class CallbackController {

    public static final String PATH = "/api/payments/wechat/notify";

    /** The error body that WeChat Pay expects. After an error it sends the callback again later. */
    record CallbackRefusal(String code, String message) {}

    private final OutageLog refusals = new OutageLog(CallbackController.class);
    private final CallbackVerifier verifier;
    private final Orders orders;
    private final PaymentTransactions transactions;

    CallbackController(CallbackVerifier verifier, Orders orders, PaymentTransactions transactions) {
        this.verifier = verifier;
        this.orders = orders;
        this.transactions = transactions;
    }

    @Operation(tags = "Orders", summary = "WeChat Pay's callback", description = "204 once the payment is stored.")
    @PostMapping(PATH)
    ResponseEntity<CallbackRefusal> takeCallback(
            @Parameter(hidden = true) @RequestHeader HttpHeaders headers, @RequestBody byte[] body) {
        try {
            // Any other callback, such as one about a refund, is acknowledged and left to the poller.
            if (verifier.verify(headers, new String(body, UTF_8)) instanceof Trade.Paid money) {
                Order order = orders.find(money.orderId())
                        .filter(Order::paymentStarted)
                        .orElseThrow(() -> new ProviderFailure(
                                ProviderFailure.Kind.REFUSED,
                                "This shop has started no payment with that out_trade_no."));
                transactions.recordPayment(order, money);
            }
            return ResponseEntity.noContent().build();
        } catch (ProviderFailure refusal) {
            refusals.warn("Refused a callback", refusal);
            return ResponseEntity.badRequest().body(new CallbackRefusal("FAIL", refusal.reason()));
        }
    }
}
