package dev.stampede.contracts.ledger;

import dev.stampede.contracts.ServedBy;
import dev.stampede.contracts.purchase.Ticket;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Order's record of a sale, which outlives Redis. */
@ServedBy("order")
public interface LedgerApi {

    /** Once the epoch is raised, order stores no ticket of an older one. */
    @PostExchange("/internal/sales/{saleId}/fence")
    Fence raiseEpoch(@PathVariable long saleId, @RequestParam long epoch);

    /** The next tickets that have orders, by id; none at the end. */
    @GetExchange("/internal/sales/{saleId}/tickets")
    List<Ticket> ticketsAfter(@PathVariable long saleId, @RequestParam String ticketId);

    /** A buyer's tickets that have orders, newest first, with ids below {@code beforeId} if there is one. */
    @GetExchange("/internal/sales/{saleId}/buyers/{buyerId}/tickets")
    List<Ticket> ticketsOf(
            @PathVariable long saleId,
            @PathVariable long buyerId,
            @RequestParam(required = false) @Nullable String beforeId,
            @RequestParam int count);

    /** The units in live orders, by sale id. A sale that has had no order may be left out. */
    @PostExchange("/internal/units-held")
    Map<Long, Integer> unitsHeld(@RequestBody List<Long> saleIds);

    default int unitsHeldIn(long saleId) {
        return unitsHeld(List.of(saleId)).getOrDefault(saleId, 0);
    }
}
