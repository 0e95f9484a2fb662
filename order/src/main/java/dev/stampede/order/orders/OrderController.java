package dev.stampede.order.orders;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.auth.AccessTokens;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {

    private final Orders orders;

    OrderController(Orders orders) {
        this.orders = orders;
    }

    @Operation(tags = "Orders", summary = "The caller's orders, newest first")
    @GetMapping("/api/orders")
    Page<OrderView> listOrders(
            @RequestParam(required = false) @Nullable OrderStatus status,
            @Valid @ParameterObject Paging paging,
            @AuthenticationPrincipal Jwt token) {
        Page<Order> page = orders.pageOfBuyer(AccessTokens.accountId(token), status, paging);
        return new Page<>(orders.viewsOf(page.items()), page.next());
    }

    @Operation(tags = "Orders", summary = "One of the caller's orders")
    @GetMapping("/api/orders/{id}")
    OrderView showOrder(@PathVariable String id, @AuthenticationPrincipal Jwt token) {
        return orders.viewOf(orders.own(id, token));
    }
}
