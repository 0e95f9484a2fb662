package dev.stampede.order.orders;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Reservation;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of {@code orders}. {@code items} and {@code serials} are JSON. */
@TableName("orders")
public record Order(
        @TableId(type = IdType.INPUT) String id,
        long buyerId,
        OrderStatus status,
        String items,
        long totalCents,
        long saleId,
        int quantity,
        String requestKey,
        @Nullable String serials,
        boolean holdsStock,
        Instant createdAt,
        Instant payBy,
        boolean paymentStarted,
        @Nullable Instant paidAt) {

    /** What the buyer's phone calls it. */
    public String title() {
        return lines().getFirst().name();
    }

    public Reservation reservation() {
        return new Reservation(
                id, buyerId, requestKey, quantity, serials == null ? null : Json.readList(serials, Integer.class));
    }

    List<OrderItem> lines() {
        return Json.readList(items, OrderItem.class);
    }
}
