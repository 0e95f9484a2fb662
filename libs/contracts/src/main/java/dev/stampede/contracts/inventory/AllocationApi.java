package dev.stampede.contracts.inventory;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/**
 * Moves units between the inventory and a sale. Both are in order's schema, so each move is one transaction. Every number
 * is a total and not a difference, so a call that is repeated moves nothing.
 */
@ServedBy("order")
public interface AllocationApi {

    /** Raises the sale's allocation to {@code units}. Returns 0, or how many units are missing, and then it has taken none. */
    @PostExchange("/internal/sales/{saleId}/allocation")
    long take(@PathVariable long saleId, @RequestParam long productId, @RequestParam int units);

    /** All that have not been settled. */
    @GetExchange("/internal/allocations")
    List<Allocation> list();

    /** Gives back all but {@code units}. It does nothing if the sale has asked for units since {@code seen} was read. */
    @PostExchange("/internal/allocations/lower")
    void lower(@RequestBody Allocation seen, @RequestParam int units);

    /** For a sale that has ended: gives back the units that no order holds. The sale gets no more orders after this. */
    @PostExchange("/internal/allocations/settle")
    void settle(@RequestBody Allocation seen);
}
