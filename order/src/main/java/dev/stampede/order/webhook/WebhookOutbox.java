package dev.stampede.order.webhook;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.order.orders.OrderView;
import dev.stampede.order.orders.Orders;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Writes an event for every webhook, in the transaction of the change, so that no crash can lose it. */
@Component
class WebhookOutbox {

    private record Payload(String type, Instant timestamp, OrderView data) {}

    private final WebhookMapper webhooks;
    private final Orders orders;
    private final WebhookSender sender;

    WebhookOutbox(WebhookMapper webhooks, Orders orders, WebhookSender sender) {
        this.webhooks = webhooks;
        this.orders = orders;
        this.sender = sender;
    }

    @EventListener
    @Transactional(propagation = Propagation.MANDATORY)
    void add(OrderEvent event) {
        if (webhooks.ids().isEmpty()) {
            return;
        }
        // A buyer can change an address without end. Only the newest is kept, so an order has three messages at most.
        webhooks.deleteOutdated(event.orderId(), event.type());
        var payload = new Payload(
                event.type(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                OrderView.of(orders.require(event.orderId())));
        webhooks.addToAll(Ids.newTimeId(), event.type(), event.orderId(), Json.write(payload));
        sender.expectMessages();
    }
}
