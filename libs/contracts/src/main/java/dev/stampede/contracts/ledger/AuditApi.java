package dev.stampede.contracts.ledger;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;

/** Order's part of a sale's audit and summary. These calls take longer as the sale grows. */
@ServedBy("order")
public interface AuditApi {

    /** {@code group} is the sale and its siblings, which share one limit. */
    @GetExchange("/internal/sales/{saleId}/tally")
    Tally tally(@PathVariable long saleId, @RequestParam List<Long> group);

    @GetExchange("/internal/sales/{saleId}/orders-total")
    SaleOrders sumOrders(@PathVariable long saleId);

    @GetExchange("/internal/sales/{saleId}/money")
    MoneyFindings checkMoney(@PathVariable long saleId, @RequestParam boolean askProvider);
}
