package dev.stampede.seckill.audit;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.common.api.Ids;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.ledger.AuditApi;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSales;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Instant;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Says what a drop sold and took. It counts stored orders, so it also answers for a sale that has left Redis. */
@RestController
class SummaryController {

    record SiblingTotals(
            String id,
            String productId,
            String name,
            @JsonUnwrapped SaleTotals totals) {}

    /** {@code siblings} has the sale itself too. */
    record DropSummary(List<SiblingTotals> siblings, SaleTotals total) {}

    private final SaleMapper sales;
    private final LiveSales live;
    private final AuditApi order;

    SummaryController(SaleMapper sales, LiveSales live, ServiceClients clients, Timeouts timeouts) {
        this.sales = sales;
        this.live = live;
        this.order = clients.create(AuditApi.class, timeouts.admin());
    }

    @Operation(
            tags = "Admin",
            summary = "Units by state, and money paid and refunded, for a sale and each of its siblings",
            description = "paidCents includes what was refunded later. netCents is what the shop keeps.")
    @GetMapping("/api/admin/sales/{id}/summary")
    DropSummary showSummary(@PathVariable String id) {
        List<Sale> group = sales.group(Ids.number("sale", id));
        Instant now = live.now();
        List<SiblingTotals> siblings = group.stream()
                .map(sale -> new SiblingTotals(
                        sale.id().toString(),
                        Long.toString(sale.productId()),
                        sale.name(),
                        SaleTotals.of(sale, order.sumOrders(sale.id()), now)))
                .toList();
        return new DropSummary(
                siblings,
                siblings.stream()
                        .map(SiblingTotals::totals)
                        .reduce(SaleTotals::plus)
                        .orElseThrow());
    }
}
