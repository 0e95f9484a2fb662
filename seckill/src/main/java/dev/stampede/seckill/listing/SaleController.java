package dev.stampede.seckill.listing;

import com.google.common.base.Suppliers;
import dev.stampede.common.api.Ids;
import dev.stampede.seckill.ledger.Ledger;
import dev.stampede.seckill.rebuild.MissingSales;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.rebuild.Slots;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Sales")
class SaleController {

    record Slot(Instant startsAt, List<SaleView> sales) {}

    record Timetable(Instant serverTime, List<Slot> slots) {}

    private final SaleLoader loader;
    private final MissingSales missing;
    private final LiveSales live;
    private final Ledger ledger;

    /** Reading it costs a call for every sale, so a crowd shares one reading. */
    private final Supplier<List<Slot>> timetable;

    SaleController(SaleLoader loader, MissingSales missing, LiveSales live, Slots slots, Ledger ledger) {
        this.loader = loader;
        this.missing = missing;
        this.live = live;
        this.ledger = ledger;
        this.timetable = Suppliers.memoizeWithExpiration(() -> read(slots.entries()), Duration.ofMillis(250));
    }

    @Operation(summary = "The open and coming sales, by start time")
    @GetMapping("/api/sales")
    Timetable listSales() {
        List<Slot> slots = timetable.get();
        return new Timetable(live.now(), slots);
    }

    @Operation(summary = "One sale")
    @GetMapping("/api/sales/{id}")
    SaleView showSale(@PathVariable String id) {
        long saleId = Ids.number("sale", id);
        return SaleView.of(live.find(saleId).orElseGet(() -> {
            Sale archived = missing.explain(saleId).archivedOrThrow();
            return LiveSale.archived(archived, ledger.unitsHeld(saleId), live.now());
        }));
    }

    private List<Slot> read(List<Slots.Entry> entries) {
        return entries.stream()
                .gather(Gatherers.mapConcurrent(16, entry -> SaleView.of(loader.require(entry.saleId()))))
                .filter(sale -> sale.state() != LiveSale.State.ENDED)
                .collect(Collectors.groupingBy(SaleView::startsAt, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(slot -> new Slot(slot.getKey(), slot.getValue()))
                .toList();
    }
}
