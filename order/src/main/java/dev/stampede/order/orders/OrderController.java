package dev.stampede.order.orders;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.auth.AccessTokens;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {

    private final OrderMapper orders;
    private final Cancellations cancellations;

    OrderController(OrderMapper orders, Cancellations cancellations) {
        this.orders = orders;
        this.cancellations = cancellations;
    }

    @Operation(tags = "Orders", summary = "The caller's orders, newest first")
    @GetMapping("/api/orders")
    Page<OrderView> listOrders(@Valid @ParameterObject Paging paging, @AuthenticationPrincipal Jwt token) {
        return page(AccessTokens.accountId(token), null, null, paging);
    }

    @Operation(tags = "Orders", summary = "One of the caller's orders")
    @GetMapping("/api/orders/{id}")
    OrderView showOrder(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        return OrderView.of(own(id, token));
    }

    @Operation(
            tags = "Orders",
            summary = "Cancel an unpaid order",
            description = "Its units are back on sale within a second. Repeating it is harmless.")
    @PostMapping("/api/orders/{id}/cancel")
    OrderView cancelOrder(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        cancellations.cancel(own(id, token));
        Order order = own(id, token);
        if (order.status() == OrderStatus.PAID) {
            throw Problem.of(409, "already_paid", "The order is paid, so it cannot be cancelled.")
                    .asException();
        }
        return OrderView.of(order);
    }

    @Operation(tags = "Admin", summary = "Everybody's orders, newest first")
    @GetMapping("/api/admin/orders")
    Page<OrderView> listAllOrders(
            @RequestParam(required = false) @Schema(type = "string") @Nullable Long saleId,
            @RequestParam(required = false) @Nullable OrderStatus status,
            @Valid @ParameterObject Paging paging) {
        return page(null, saleId, status, paging);
    }

    private Page<OrderView> page(
            @Nullable Long buyerId, @Nullable Long saleId, @Nullable OrderStatus status, Paging paging) {
        var rows = orders.newest(buyerId, saleId, status, paging.beforeTimeId(), paging.size() + 1);
        return Page.of(rows, paging.size(), Order::id).map(OrderView::of);
    }

    /** Somebody else's order is as unknown as one that does not exist. */
    private Order own(String id, Jwt token) {
        return Optional.of(id.strip().toLowerCase(Locale.ROOT))
                .filter(Ids::isTimeId)
                .map(orders::selectById)
                .filter(order -> order.buyerId() == AccessTokens.accountId(token))
                .orElseThrow(() -> Problem.notFound("order", id).asException());
    }
}
