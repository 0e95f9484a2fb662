package dev.stampede.order.checkout;

import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.cart.CartApi;
import dev.stampede.contracts.cart.Removal;
import java.util.List;
import org.springframework.stereotype.Component;

/** Takes what a checkout has bought out of the cart. Each buyer is a lane, which holds one removal at most. */
@Component
class CartRemovalOutbox extends Outbox<Removal> {

    private final CartApi cart;

    CartRemovalOutbox(OutboxRelay relay, ServiceClients clients) {
        super(relay, "cart_removal", 1);
        this.cart = clients.create(CartApi.class);
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        messages.forEach(message -> cart.removeBought(message.lane(), message.read(Removal.class)));
    }
}
