package dev.stampede.seckill.listing;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JSON of the open and coming sales, or of one page of them. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Timetable(
        Instant serverTime,
        List<Slot> slots,

        @Schema(description = "The cursor of the next page, if a page was asked for and there is another.") @Nullable
        String next,

        @Schema(description = "True while Redis is down. The stock is then MySQL's figure, and nothing can be bought.")
        @Nullable
        Boolean approximate) {

    record Slot(Instant startsAt, List<SaleView> sales) {}

    static List<Slot> slotsOf(List<SaleView> sales) {
        return sales.stream()
                .collect(Collectors.groupingBy(SaleView::startsAt, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(slot -> new Slot(slot.getKey(), slot.getValue()))
                .toList();
    }

    /** {@code sales} are by start time and then by id. A cursor holds both, so it still works when its sale has ended. */
    static Timetable page(Instant now, List<SaleView> sales, Paging paging, @Nullable Boolean approximate) {
        String cursor = paging.checked(text -> text.matches("[0-9a-f]{32}"), "");
        List<SaleView> rest = sales.stream()
                .filter(sale -> cursorOf(sale).compareTo(cursor) > 0)
                .toList();
        Page<SaleView> page = Page.of(rest, paging.size(), Timetable::cursorOf);
        return new Timetable(now, slotsOf(page.items()), page.next(), approximate);
    }

    private static String cursorOf(SaleView sale) {
        return HexFormat.of().toHexDigits(sale.startsAt().toEpochMilli())
                + HexFormat.of().toHexDigits(Long.parseLong(sale.id()));
    }
}
