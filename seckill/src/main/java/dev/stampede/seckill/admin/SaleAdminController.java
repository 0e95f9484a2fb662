package dev.stampede.seckill.admin;

import dev.stampede.chassis.Creations;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.seckill.listing.SaleView;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
class SaleAdminController {

    record Restock(@NotNull @Min(1) Integer quantity) {}

    private final SaleCreator creator;
    private final SaleEditor editor;
    private final SaleAdmin admin;
    private final Catalog catalog;

    SaleAdminController(SaleCreator creator, SaleEditor editor, SaleAdmin admin, Catalog catalog) {
        this.creator = creator;
        this.editor = editor;
        this.admin = admin;
        this.catalog = catalog;
    }

    @Operation(
            summary = "Make a sale",
            description = "One whose start has passed can be bought at once. 409 not_enough_inventory; 422 key_reused.")
    @PostMapping("/api/admin/sales")
    @ResponseStatus(HttpStatus.CREATED)
    SaleView createSale(
            @Valid @RequestBody NewSale fields,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        var request = Creations.Request.of("sale", token, key, fields);
        return SaleView.of(creator.create(fields, catalog.require(fields.productId()), null, request));
    }

    @Operation(
            summary = "Change some fields of a sale",
            description =
                    "Nobody loses a place in its line. Once it has started only endsAt can change, and the rest is a "
                            + "409 already_started. 409 line_in_use if the edit is worse for those who wait, such as a higher price. 409 ended. "
                            + "With siblings=true, each sibling that has not ended gets the same edit, or none does.")
    @PatchMapping("/api/admin/sales/{id}")
    SaleView editSale(
            @PathVariable String id,
            @Valid @RequestBody SaleEdit edit,
            @RequestParam(defaultValue = "false") boolean siblings) {
        return SaleView.of(editor.edit(Ids.number("sale", id), edit, siblings));
    }

    @Operation(summary = "Add units to a sale", description = "409 ended or not_enough_inventory; 422 key_reused.")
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

    @Operation(
            summary = "End a sale now",
            description =
                    "Its orders stay as they are. Those in its line miss out. With siblings=true, its siblings end too.")
    @PostMapping("/api/admin/sales/{id}/close")
    SaleView closeSale(@PathVariable String id, @RequestParam(defaultValue = "false") boolean siblings) {
        return SaleView.of(admin.close(Ids.number("sale", id), siblings));
    }
}
