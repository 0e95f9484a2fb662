package dev.stampede.seckill.admin;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.seckill.listing.SaleView;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
class SaleAdminController {

    record Restock(@NotNull @Min(1) Integer quantity) {}

    record SaleSummary(String id, String name, long priceCents, int total, Instant startsAt, Instant endsAt) {
        static SaleSummary of(Sale sale) {
            return new SaleSummary(
                    sale.id().toString(), sale.name(), sale.priceCents(), sale.total(), sale.startsAt(), sale.endsAt());
        }
    }

    private final SaleAdmin admin;
    private final SaleMapper sales;
    private final Catalog catalog;

    SaleAdminController(SaleAdmin admin, SaleMapper sales, Catalog catalog) {
        this.admin = admin;
        this.sales = sales;
        this.catalog = catalog;
    }

    @Operation(summary = "Every sale, ended or not, newest first")
    @GetMapping("/api/admin/sales")
    Page<SaleSummary> listAllSales(@Valid @ParameterObject Paging paging) {
        return Page.of(sales.newest(paging.beforeNumber(), paging.size() + 1), paging.size(), Sale::id)
                .map(SaleSummary::of);
    }

    @Operation(summary = "Make a sale", description = "One whose start has passed can be bought at once.")
    @PostMapping("/api/admin/sales")
    @ResponseStatus(HttpStatus.CREATED)
    SaleView createSale(@Valid @RequestBody NewSale request) {
        return SaleView.of(admin.create(request.toSale(catalog.require(request.productId()), null)));
    }

    @Operation(summary = "Add units to a sale", description = "409 ended; 422 key_reused.")
    @PostMapping("/api/admin/sales/{id}/restock")
    SaleView restockSale(
            @PathVariable String id,
            @Valid @RequestBody Restock request,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        String ownKey = Objects.requireNonNullElseGet(IdempotencyKey.checked(key), Ids::newTimeId);
        return SaleView.of(
                admin.restock(Ids.number("sale", id), AccessTokens.accountId(token), ownKey, request.quantity()));
    }

    @Operation(summary = "End a sale now", description = "Its tickets and orders stay as they are.")
    @PostMapping("/api/admin/sales/{id}/close")
    SaleView closeSale(@PathVariable String id) {
        return SaleView.of(admin.close(Ids.number("sale", id)));
    }
}
