package dev.stampede.seckill.listing;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.google.common.base.Suppliers;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Gzip;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.rebuild.Slots;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads the timetable for a crowd. The sales are read and written as JSON at most four times a second. The time at the top
 * of a reply is always new, because clients set their clocks by it.
 */
@Component
class Timetables {

    /** The whole timetable as JSON. It is compressed when the first caller asks for that. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes the array, so it is shared and not copied.
    record Body(byte[] plain, Supplier<byte[]> gzipped) {}

    private record Sales(List<SaleView> views, Supplier<String> slotsJson) {}

    /** A {@link Timetable} whose slots are JSON already. */
    private record WrittenTimetable(
            Instant serverTime, @JsonRawValue String slots) {}

    private final Supplier<Sales> sales = Suppliers.memoizeWithExpiration(this::readSales, Duration.ofMillis(250));
    private final SharedRead<Body> whole = new SharedRead<>(this::writeWhole);
    private final Slots slots;
    private final LiveSales live;
    private final SaleLoader loader;
    private final TimetableFallback fallback;
    private final JsonMapper json;

    Timetables(Slots slots, LiveSales live, SaleLoader loader, TimetableFallback fallback, JsonMapper json) {
        this.fallback = fallback;
        this.slots = slots;
        this.live = live;
        this.loader = loader;
        this.json = json;
    }

    Body whole() {
        return whole.get();
    }

    byte[] page(Paging paging) {
        return json.writeValueAsBytes(fallback.orFromMySql(
                () -> {
                    List<SaleView> views = sales.get().views();
                    return Timetable.page(live.now(), views, paging, null);
                },
                views -> Timetable.page(Instant.now(), views, paging, true)));
    }

    private Body writeWhole() {
        byte[] plain = json.writeValueAsBytes(fallback.<Object>orFromMySql(
                () -> {
                    String slotsJson = sales.get().slotsJson().get();
                    return new WrittenTimetable(live.now(), slotsJson);
                },
                views -> new Timetable(Instant.now(), Timetable.slotsOf(views), null, true)));
        return new Body(plain, Suppliers.memoize(() -> Gzip.compress(plain, Deflater.BEST_SPEED)));
    }

    private Sales readSales() {
        List<Long> ids = slots.saleIds();
        Map<Long, LiveSale> loaded = live.findAll(ids);
        List<SaleView> views = ids.stream()
                .map(id -> requireNonNullElseGet(loaded.get(id), () -> loader.require(id)))
                .filter(sale -> sale.state() != LiveSale.State.ENDED)
                .map(SaleView::of)
                .toList();
        return new Sales(views, Suppliers.memoize(() -> json.writeValueAsString(Timetable.slotsOf(views))));
    }
}
