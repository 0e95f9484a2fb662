package dev.stampede.order.buyer;

import com.google.common.collect.Lists;
import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.mail.OrderNotice;
import dev.stampede.contracts.mail.OrderNoticeApi;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.order.intake.TicketBatch;
import dev.stampede.order.intake.TicketsStored;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.shipping.ParcelsRecorded;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Asks auth to mail buyers. Each message is a list of notices, so a thousand winners cost their transaction one row. */
@Component
class NoticeOutbox extends Outbox<List<OrderNotice>> {

    private static final long LANE = 0;
    private static final int NOTICES_PER_MESSAGE = 1000;

    private final OrderNoticeApi auth;
    private final Orders orders;

    NoticeOutbox(OutboxRelay relay, ServiceClients clients, Orders orders) {
        super(relay, "order_notices", 8);
        this.auth = clients.create(OrderNoticeApi.class);
        this.orders = orders;
    }

    /** A buyer who has just clicked needs no mail. One who has waited in the line may have closed the page. */
    @EventListener
    void onStored(TicketsStored stored) {
        Set<String> waited = stored.batches().stream()
                .filter(TicketBatch::fromLine)
                .flatMap(batch -> batch.tickets().stream())
                .map(Ticket::id)
                .collect(Collectors.toSet());
        if (!waited.isEmpty()) {
            addAll(stored.byOutcome().getOrDefault(Outcome.ORDERED, List.of()).stream()
                    .filter(ticket -> waited.contains(ticket.id()))
                    .map(ticket ->
                            notice(OrderNotice.Kind.YOUR_TURN, Long.parseLong(ticket.buyerId()), ticket.id(), "")));
        }
    }

    @EventListener
    void onShipped(ParcelsRecorded recorded) {
        addAll(recorded.parcels().stream()
                .map(parcel -> notice(
                        OrderNotice.Kind.SHIPPED,
                        parcel.buyerId(),
                        parcel.orderId(),
                        parcel.shipment().carrier() + parcel.shipment().trackingNumber())));
    }

    @EventListener
    void onEvent(OrderEvent event) {
        if (event.type().equals(OrderEvent.REFUNDED)) {
            addAll(Stream.of(notice(
                    OrderNotice.Kind.REFUNDED, orders.require(event.orderId()).buyerId(), event.orderId(), "")));
        }
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        messages.forEach(message -> auth.queue(Json.readList(message.body(), OrderNotice.class)));
    }

    /** The relay delivers them, so that no purchase and no payment waits for auth. */
    private void addAll(Stream<OrderNotice> notices) {
        Lists.partition(notices.toList(), NOTICES_PER_MESSAGE).forEach(some -> add(LANE, some));
    }

    /** {@code detail} tells two notices of one kind apart, as when a tracking number is corrected. */
    private static OrderNotice notice(OrderNotice.Kind kind, long buyerId, String orderId, String detail) {
        return new OrderNotice(kind, buyerId, orderId, kind.wireName() + orderId + detail);
    }
}
