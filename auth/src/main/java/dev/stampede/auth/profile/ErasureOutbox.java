package dev.stampede.auth.profile;

import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.mail.BuyerOrdersApi;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells order to erase a buyer's personal data. A message is the account's id. */
@Component
class ErasureOutbox extends Outbox<Long> {

    static final long LANE = 0;

    private final BuyerOrdersApi orders;

    ErasureOutbox(OutboxRelay relay, ServiceClients clients) {
        super(relay, "erasure", 8);
        this.orders = clients.create(BuyerOrdersApi.class);
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        messages.forEach(message -> orders.erasePersonalData(message.read(Long.class)));
    }
}
