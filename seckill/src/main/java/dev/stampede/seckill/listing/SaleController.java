package dev.stampede.seckill.listing;

import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Gzip;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.seckill.rebuild.MissingSales;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.Comparator;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Sales")
class SaleController {

    private final Timetables timetables;
    private final MissingSales missing;
    private final LiveSales live;
    private final LedgerApi ledger;

    SaleController(Timetables timetables, MissingSales missing, LiveSales live, LedgerApi ledger) {
        this.timetables = timetables;
        this.missing = missing;
        this.live = live;
        this.ledger = ledger;
    }

    @Operation(
            summary = "The open and coming sales, by start time",
            description = "All of them, unless limit or cursor asks for a page.")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = Timetable.class)))
    @GetMapping("/api/sales")
    ResponseEntity<byte[]> listSales(
            @Valid @ParameterObject Paging paging,
            @Parameter(hidden = true) @RequestHeader(name = HttpHeaders.ACCEPT_ENCODING, defaultValue = "")
                    String encodings) {
        var reply = ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).varyBy(HttpHeaders.ACCEPT_ENCODING);
        if (paging.limit() != null || paging.cursor() != null) {
            return reply.body(timetables.page(paging));
        }
        Timetables.Body whole = timetables.whole();
        return Gzip.isAcceptedBy(encodings)
                ? reply.header(HttpHeaders.CONTENT_ENCODING, "gzip")
                        .body(whole.gzipped().get())
                : reply.body(whole.plain());
    }

    @Operation(summary = "One sale")
    @GetMapping("/api/sales/{id}")
    SaleView showSale(@PathVariable String id) {
        long saleId = Ids.number("sale", id);
        LiveSale sale = live.find(saleId).orElseGet(() -> {
            Sale archived = missing.explain(saleId).archivedOrThrow();
            return LiveSale.archived(archived, ledger.unitsHeldIn(saleId), live.now());
        });
        List<SaleView.Sibling> siblings = live.findAll(sale.row().siblingIds()).values().stream()
                .filter(sibling -> sibling.state() != LiveSale.State.ENDED)
                .sorted(Comparator.comparing(sibling -> sibling.row().id()))
                .map(SaleView.Sibling::of)
                .toList();
        return SaleView.of(sale, siblings.isEmpty() ? null : siblings);
    }
}
