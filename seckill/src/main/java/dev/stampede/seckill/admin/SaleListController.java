package dev.stampede.seckill.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.seckill.listing.SaleView;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.dao.DataAccessException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The admin's list of sales. Their rows are listed even while Redis or order cannot say how they stand. */
@RestController
class SaleListController {

    /** The last three fields are left out while Redis or order is down. {@code sold} counts unpaid units too. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record SaleSummary(
            String id,
            String productId,
            String name,
            long priceCents,
            int total,
            Instant startsAt,
            Instant endsAt,
            List<String> siblingIds,
            boolean inviteOnly,
            @Nullable Integer sold,
            @Nullable Integer available,
            @Nullable Integer waiting) {

        static SaleSummary of(Sale sale, @Nullable LiveSale live) {
            return new SaleSummary(
                    sale.id().toString(),
                    Long.toString(sale.productId()),
                    sale.name(),
                    sale.priceCents(),
                    sale.total(),
                    sale.startsAt(),
                    sale.endsAt(),
                    sale.siblingIds().stream().map(String::valueOf).toList(),
                    sale.inviteOnly(),
                    live == null ? null : live.total() - live.available(),
                    live == null ? null : live.available(),
                    live == null ? null : SaleView.of(live).waiting());
        }
    }

    private final OutageLog outages = new OutageLog(SaleListController.class);
    private final SaleMapper sales;
    private final LiveSales live;
    private final LedgerApi ledger;

    SaleListController(SaleMapper sales, LiveSales live, LedgerApi ledger) {
        this.sales = sales;
        this.live = live;
        this.ledger = ledger;
    }

    @Operation(tags = "Admin", summary = "Every sale, ended or not, newest first")
    @GetMapping("/api/admin/sales")
    Page<SaleSummary> listAllSales(@Valid @ParameterObject Paging paging) {
        Page<Sale> page = Page.of(sales.newest(paging.beforeNumber(), paging.size() + 1), paging.size(), Sale::id);
        Map<Long, LiveSale> known = standingOf(page.items());
        return page.map(sale -> SaleSummary.of(sale, known.get(sale.id())));
    }

    private Map<Long, LiveSale> standingOf(List<Sale> rows) {
        var known = new HashMap<Long, LiveSale>();
        try {
            known.putAll(live.findAll(rows.stream().map(Sale::id).toList()));
            List<Sale> archived =
                    rows.stream().filter(sale -> !known.containsKey(sale.id())).toList();
            if (!archived.isEmpty()) {
                Map<Long, Integer> held =
                        ledger.unitsHeld(archived.stream().map(Sale::id).toList());
                Instant now = live.now();
                archived.forEach(sale ->
                        known.put(sale.id(), LiveSale.archived(sale, held.getOrDefault(sale.id(), 0), now)));
            }
        } catch (DataAccessException | ProblemException e) {
            outages.warn("Listing sales without their figures", e);
        }
        return known;
    }
}
