package dev.stampede.order.orders;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code orders}. {@code items}, {@code serials}, {@code address} and {@code shipment} are JSON. An order from a cart has no sale.
 *
 * @param payByLimit null until {@code payBy} is first moved; see {@link #latestPayBy}
 */
@TableName("orders")
public record Order(
        @TableId(type = IdType.INPUT) String id,
        long buyerId,
        OrderStatus status,
        String items,
        long totalCents,
        @Nullable Long saleId,
        int quantity,
        String requestKey,
        @Nullable String serials,
        boolean holdsStock,
        Instant createdAt,
        Instant payBy,
        boolean paymentStarted,
        @Nullable Instant paidAt,
        @Nullable Instant payByLimit,
        @Nullable String address,
        @Nullable String shipment) {
    private static final Duration MAX_EXTENSION = Duration.ofHours(1);

    public static Order fromCart(String id, long buyerId, List<OrderItem> items, Duration payWithin) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return new Order(
                id,
                buyerId,
                OrderStatus.UNPAID,
                Json.write(items),
                items.stream()
                        .mapToLong(item -> item.unitPriceCents() * item.quantity())
                        .sum(),
                null,
                items.stream().mapToInt(OrderItem::quantity).sum(),
                "",
                null,
                true,
                now,
                now.plus(payWithin),
                false,
                null,
                null,
                null,
                null);
    }

    /** By product id, so that transactions which walk it lock rows in the same order. */
    public static SortedMap<Long, Integer> unitsByProduct(List<Order> orders) {
        return orders.stream()
                .flatMap(order -> order.lines().stream())
                .collect(Collectors.toMap(
                        item -> Long.parseLong(item.productId()), OrderItem::quantity, Integer::sum, TreeMap::new));
    }

    public boolean isPayableAt(Instant time) {
        return status == OrderStatus.UNPAID && time.isBefore(payBy);
    }

    /** The deadline moves while the shop cannot give a payment code, but never past this time, which stays the same. */
    public Instant latestPayBy() {
        return payByLimit != null ? payByLimit : payBy.plus(MAX_EXTENSION);
    }

    /** The text that WeChat shows to the buyer who pays. */
    public String title() {
        List<OrderItem> lines = lines();
        return (lines.size() == 1 ? "" : lines.size() + " items: ")
                + lines.getFirst().name();
    }

    /** The ticket that this order was made from. */
    public Ticket ticket() {
        return ticketOf(id, requireNonNull(saleId), buyerId, quantity, holdsStock, serials, requestKey);
    }

    /** The same from an order's columns. */
    public static Ticket ticketOf(
            String id,
            long saleId,
            long buyerId,
            int quantity,
            boolean holdsStock,
            @Nullable String serials,
            String requestKey) {
        return new Ticket(
                id,
                Long.toString(saleId),
                Long.toString(buyerId),
                quantity,
                holdsStock ? TicketStatus.ORDERED : TicketStatus.RELEASED,
                null,
                id,
                readSerials(serials),
                requestKey,
                null);
    }

    @Nullable
    List<Integer> serialNumbers() {
        return readSerials(serials);
    }

    private static @Nullable List<Integer> readSerials(@Nullable String json) {
        return json == null ? null : Json.readList(json, Integer.class);
    }

    public List<OrderItem> lines() {
        return Json.readList(items, OrderItem.class);
    }

    public List<CartLine> cartLines() {
        return lines().stream()
                .map(item -> new CartLine(Long.parseLong(item.productId()), item.quantity()))
                .toList();
    }

    public @Nullable Address readAddress() {
        return address == null ? null : Json.read(address, Address.class);
    }

    public @Nullable Shipment readShipment() {
        return shipment == null ? null : Json.read(shipment, Shipment.class);
    }
}
