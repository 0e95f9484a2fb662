package dev.stampede.order.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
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

/**
 * Writes an event for every webhook, in the transaction of the change, so that no crash can lose it. That transaction
 * has locked the order's row, so an order's messages are numbered as its changes happened.
 */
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
        for (WebhookMapper.Waiting earlier : webhooks.waitingOf(event.orderId())) {
            if (earlier.type().equals(event.type())) {
                // A buyer can change an address without end. Only the newest is kept, so an order has few messages.
                webhooks.deleteUnlessClaimed(earlier);
            } else if (earlier.givenUp()) {
                // The new message must wait for this one, so this one gets another attempt.
                webhooks.retry(earlier);
            }
        }
        var payload = new Payload(
                event.type(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                OrderView.of(orders.require(event.orderId())));
        webhooks.addToAll(messageIdOf(event), event.type(), event.orderId(), Json.write(payload));
        sender.expectMessages();
    }

    /**
     * An order is paid and refunded once, but a restored shop finds that out a second time. So the id of such an event
     * follows from its order and type, and the receiver sees a repeat. It has the form of a time id, with the order's time.
     */
    private static String messageIdOf(OrderEvent event) {
        if (event.type().equals(OrderEvent.ADDRESS_CHANGED)) {
            return Ids.newTimeId();
        }
        String hash = Hashing.sha256()
                .hashString(event.orderId() + event.type(), UTF_8)
                .toString();
        return event.orderId().substring(0, 12) + hash.substring(0, 16);
    }
}
