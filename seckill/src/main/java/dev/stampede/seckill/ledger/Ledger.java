package dev.stampede.seckill.ledger;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import dev.stampede.chassis.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.handover.Fence;
import dev.stampede.common.handover.MoneyCheck;
import dev.stampede.common.handover.Tally;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.seckill.sale.Sale;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/** The order service's record of a sale, which outlives Redis. */
@Component
public class Ledger {

    private static final int PAGE_SIZE = 500;

    private final RestClient order;
    private final RestClient patientOrder;

    Ledger(ServiceClients clients, Timeouts timeouts) {
        order = clients.to("order", timeouts.request());
        patientOrder = clients.to("order", timeouts.admin());
    }

    /** Once raised, order stores no ticket of an older epoch. */
    public Fence raiseEpoch(long saleId, long epoch) {
        return requireNonNull(order.post()
                .uri("/internal/sales/{id}/fence?epoch={epoch}", saleId, epoch)
                .retrieve()
                .body(Fence.class));
    }

    /** The next tickets that have orders, by id; none at the end. */
    public List<Ticket> ticketsAfter(long saleId, String ticketId) {
        return List.of(requireNonNull(order.get()
                .uri("/internal/sales/{id}/tickets?after={after}&count={count}", saleId, ticketId, PAGE_SIZE)
                .retrieve()
                .body(Ticket[].class)));
    }

    /** A buyer's tickets that have orders, newest first, with ids below {@code beforeId} if there is one. */
    public List<Ticket> ticketsOf(long saleId, long buyerId, @Nullable String beforeId, int count) {
        return List.of(requireNonNull(order.get()
                .uri(
                        "/internal/sales/{id}/buyers/{buyer}/tickets?cursor={before}&count={count}",
                        saleId,
                        buyerId,
                        beforeId,
                        count)
                .retrieve()
                .body(Ticket[].class)));
    }

    public int unitsHeld(long saleId) {
        return unitsHeld(List.of(saleId)).getOrDefault(saleId, 0);
    }

    /** By sale id. A sale that has had no order may be left out. */
    public Map<Long, Integer> unitsHeld(List<Long> saleIds) {
        return requireNonNull(order.post()
                .uri("/internal/units-held")
                .contentType(MediaType.APPLICATION_JSON)
                .body(saleIds)
                .retrieve()
                .body(new ParameterizedTypeReference<Map<Long, Integer>>() {}));
    }

    public MoneyCheck checkMoney(long saleId, boolean askProvider) {
        return requireNonNull(patientOrder
                .get()
                .uri("/internal/sales/{id}/money?askProvider={ask}", saleId, askProvider)
                .retrieve()
                .body(MoneyCheck.class));
    }

    public Tally tally(Sale sale) {
        return requireNonNull(patientOrder
                .get()
                .uri(
                        "/internal/sales/{id}/tally?group={ids}",
                        sale.id(),
                        Joiner.on(',').join(sale.groupIds()))
                .retrieve()
                .body(Tally.class));
    }
}
