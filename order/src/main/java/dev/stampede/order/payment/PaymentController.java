package dev.stampede.order.payment;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.contracts.BuyerAddress;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.provider.PaymentMethod;
import dev.stampede.order.provider.ProviderFailure;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PaymentController {

    /** The method is {@code native} unless one is given. */
    record PaymentRequest(@Nullable PaymentMethod method) {}

    /** The text of a QR code for {@code native}, or the address to open in the phone's browser for {@code h5}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record PaymentCode(@Nullable String codeUrl, @Nullable String redirectUrl) {}

    private final Orders orders;
    private final PaymentCodeService codes;
    private final CancellationService cancellations;

    PaymentController(Orders orders, PaymentCodeService codes, CancellationService cancellations) {
        this.orders = orders;
        this.codes = codes;
        this.cancellations = cancellations;
    }

    @Operation(
            tags = "Orders",
            summary = "Get the code to pay an order with",
            description = "Repeating it is harmless. 409 already_paid or order_closed when there is nothing to pay.")
    @PostMapping("/api/orders/{id}/payment")
    PaymentCode payOrder(
            @PathVariable String id,
            @RequestBody(required = false) @Nullable PaymentRequest body,
            @Parameter(hidden = true) @RequestHeader(name = BuyerAddress.HEADER, defaultValue = "127.0.0.1")
                    String address,
            @AuthenticationPrincipal Jwt token) {
        Order order = orders.own(id, token);
        boolean h5 = body != null && body.method() == PaymentMethod.H5;
        var request = h5 ? new CodeRequest(PaymentMethod.H5, address) : new CodeRequest(PaymentMethod.NATIVE, null);
        try {
            String code = codes.codeFor(order, request)
                    .orElseThrow(() -> whyNotPayable(id).asException());
            return h5 ? new PaymentCode(null, code) : new PaymentCode(code, null);
        } catch (ProviderFailure failure) {
            // A refusal, as for a method that the merchant lacks, has its own code, because waiting will not end it.
            ErrorCode code = failure.kind() == ProviderFailure.Kind.REFUSED
                    ? ErrorCode.PROVIDER_REFUSED
                    : ErrorCode.PAYMENT_NOT_STARTED;
            throw Problem.of(code.with(), failure.error()).asException();
        }
    }

    @Operation(
            tags = "Orders",
            summary = "Cancel an unpaid order",
            description = "Its units are back on sale within a second. Repeating it is harmless. "
                    + "409 already_paid if the money came first.")
    @PostMapping("/api/orders/{id}/cancel")
    OrderView cancelOrder(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        return OrderView.of(cancellations.cancel(orders.own(id, token)));
    }

    private Problem whyNotPayable(String id) {
        OrderStatus status = orders.require(id).status();
        return switch (status) {
            case PAID -> ErrorCode.ALREADY_PAID.problem();
            case UNPAID -> ErrorCode.ORDER_CLOSING.problem();
            case CANCELLED, EXPIRED, REFUNDING, REFUNDED -> ErrorCode.ORDER_CLOSED.problem(status);
        };
    }
}
