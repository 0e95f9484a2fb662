package dev.stampede.order.orders;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Reservation;
import dev.stampede.common.handover.SaleTerms;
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
        Instant payBy) {

    /** The time to pay starts now, not at the purchase: a buyer cannot pay for an order that is not there. */
    public static Order forTicket(Reservation ticket, SaleTerms terms, Instant now) {
        var item = new OrderItem(Long.toString(terms.productId()), terms.name(), ticket.quantity(), terms.priceCents());
        return new Order(
                ticket.id(),
                ticket.buyerId(),
                OrderStatus.UNPAID,
                Json.write(List.of(item)),
                terms.priceCents() * ticket.quantity(),
                terms.saleId(),
                ticket.quantity(),
                ticket.key(),
                ticket.serials() == null ? null : Json.write(ticket.serials()),
                true,
                now,
                now.plusSeconds(terms.payWithinSeconds()));
    }

    public Reservation reservation() {
        return new Reservation(
                id, buyerId, requestKey, quantity, serials == null ? null : Json.readList(serials, Integer.class));
    }
}
