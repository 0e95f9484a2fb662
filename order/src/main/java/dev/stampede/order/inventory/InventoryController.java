package dev.stampede.order.inventory;

import dev.stampede.chassis.Page;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.catalog.OffersApi;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.inventory.InventoryApi;
import dev.stampede.contracts.inventory.StockChange;
import dev.stampede.contracts.inventory.StockLevel;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class InventoryController implements InventoryApi {

    record Inventory(long available) {}

    record ProductStock(String productId, long available) {}

    record InventoryRestock(
            @NotNull @Min(1) @Max(10_000_000) Integer quantity) {}

    record InventoryCorrection(
            @NotNull @Min(0) @Max(StockChange.MAX_STOCK) Long available,

            @Schema(description = "The stock that you saw. If it has changed since, nothing is set.") @Nullable
            Long was) {}

    private final InventoryMapper inventory;
    private final OffersApi offers;
    private final RestockTransaction transaction;

    InventoryController(InventoryMapper inventory, ServiceClients clients, RestockTransaction transaction) {
        this.inventory = inventory;
        this.offers = clients.create(OffersApi.class);
        this.transaction = transaction;
    }

    @Operation(tags = "Products", summary = "A product's ordinary stock, apart from any sale's")
    @GetMapping("/api/inventory/{productId}")
    Inventory showInventory(@PathVariable String productId) {
        long id = Ids.number("product", productId);
        return new Inventory(inventory.available(id).orElseGet(() -> {
            requireProduct(id);
            return 0L;
        }));
    }

    @Operation(
            tags = "Products",
            summary = "The ordinary stock of up to 200 products",
            description = "One that never had stock is left out.")
    @GetMapping("/api/inventory")
    Page<ProductStock> listInventory(@RequestParam(defaultValue = "") List<String> ids) {
        List<Long> productIds = Ids.numbers(ids);
        List<ProductInventory> rows = productIds.isEmpty() ? List.of() : inventory.selectByIds(productIds);
        return new Page<>(rows, null).map(row -> new ProductStock(String.valueOf(row.productId()), row.available()));
    }

    @Operation(tags = "Admin", summary = "Add to a product's ordinary stock", description = "422 key_reused.")
    @PostMapping("/api/admin/inventory/{productId}/restock")
    Inventory restockInventory(
            @PathVariable String productId,
            @Valid @RequestBody InventoryRestock request,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        long id = Ids.number("product", productId);
        String keyOrRandom = Objects.requireNonNullElseGet(IdempotencyKey.checked(key), Ids::newTimeId);
        requireProduct(id);
        return new Inventory(transaction.restock(id, AccessTokens.accountId(token), keyOrRandom, request.quantity()));
    }

    @Operation(
            tags = "Admin",
            summary = "Set a product's ordinary stock, up or down",
            description = "409 stock_changed.")
    @PutMapping("/api/admin/inventory/{productId}")
    Inventory correctInventory(@PathVariable String productId, @Valid @RequestBody InventoryCorrection request) {
        long id = Ids.number("product", productId);
        requireProduct(id);
        transaction.correct(id, request.available(), request.was());
        return new Inventory(request.available());
    }

    @Override
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void change(List<StockChange> changes) {
        inventory.applyChanges(Json.write(changes));
    }

    @Override
    public List<StockLevel> levels(List<Long> productIds) {
        return inventory.levelsOf(Json.write(productIds));
    }

    private void requireProduct(long id) {
        if (offers.recent(List.of(id)).isEmpty()) {
            throw ErrorCode.UNKNOWN_ID.exception("product", id);
        }
    }
}
