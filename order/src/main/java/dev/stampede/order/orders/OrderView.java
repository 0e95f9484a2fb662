package dev.stampede.order.orders;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.common.api.Json;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order's JSON. */
@Schema(name = "Order")
@JsonInclude(JsonInclude.Include.NON_NULL)
record OrderView(
        String id,
        String buyerId,
        OrderStatus status,
        List<OrderItem> items,
        long totalCents,
        String saleId,
        @Nullable List<Integer> serials,
        Instant createdAt,
        Instant payBy) {

    static OrderView of(Order order) {
        return new OrderView(
                order.id(),
                Long.toString(order.buyerId()),
                order.status(),
                Json.readList(order.items(), OrderItem.class),
                order.totalCents(),
                Long.toString(order.saleId()),
                order.reservation().serials(),
                order.createdAt(),
                order.payBy());
    }
}
