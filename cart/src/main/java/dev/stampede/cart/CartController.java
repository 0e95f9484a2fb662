package dev.stampede.cart;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.cart.CartApi;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.catalog.OffersApi;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.SaleTerms;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Cart")
class CartController implements CartApi {

    record CartAddition(
            @NotNull String productId,
            @NotNull @Min(1) @Max(Carts.MAX_QUANTITY) Integer quantity,

            @Schema(description = "The price that the buyer saw. It is only shown, never charged.")
            @Min(1)
            @Max(SaleTerms.MAX_PRICE_CENTS)
            @Nullable
            Long addedPriceCents) {}

    record CartQuantity(
            @NotNull @Min(1) @Max(Carts.MAX_QUANTITY) Integer quantity,

            @Schema(description = "The quantity that you saw. If it has changed since, nothing is set.")
            @Min(0)
            @Max(Carts.MAX_QUANTITY)
            @Nullable
            Integer was) {}

    private final Carts carts;
    private final OffersApi offers;

    CartController(Carts carts, ServiceClients clients) {
        this.carts = carts;
        this.offers = clients.create(OffersApi.class);
    }

    @Operation(summary = "The caller's cart, at today's prices")
    @GetMapping("/api/cart")
    CartView showCart(@AuthenticationPrincipal Jwt token) {
        long buyerId = AccessTokens.accountId(token);
        List<CartLine> lines = carts.linesOf(buyerId);
        return CartView.of(
                lines, offers.recent(lines.stream().map(CartLine::productId).toList()), carts.addedPricesOf(buyerId));
    }

    @Operation(
            summary = "Add units of a product",
            description = "409 not_on_sale, variant_required, cart_full or too_many_units; 422 key_reused.")
    @PostMapping("/api/cart/items")
    CartView addToCart(
            @Valid @RequestBody CartAddition item,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        long productId = Ids.number("product", item.productId().strip());
        return change(
                token, CartChange.add(productId, item.quantity(), IdempotencyKey.checked(key)), item.addedPriceCents());
    }

    @Operation(
            summary = "Set a product's quantity",
            description = "409 not_on_sale, variant_required, cart_full or cart_changed.")
    @PutMapping("/api/cart/items/{productId}")
    CartView setCartQuantity(
            @PathVariable String productId, @Valid @RequestBody CartQuantity item, @AuthenticationPrincipal Jwt token) {
        return change(
                token, CartChange.set(Ids.number("product", productId.strip()), item.quantity(), item.was()), null);
    }

    @Operation(summary = "Take a product out", description = "Repeating it is harmless.")
    @DeleteMapping("/api/cart/items/{productId}")
    CartView removeFromCart(@PathVariable String productId, @AuthenticationPrincipal Jwt token) {
        carts.remove(AccessTokens.accountId(token), Ids.number("product", productId.strip()));
        return showCart(token);
    }

    @Override
    public List<CartLine> lines(long buyerId) {
        return carts.linesOf(buyerId);
    }

    @Override
    public void removeBought(long buyerId, Removal removal) {
        carts.removeBought(buyerId, removal);
    }

    private CartView change(Jwt token, CartChange change, @Nullable Long seenPriceCents) {
        long buyerId = AccessTokens.accountId(token);
        long productId = change.productId();
        // Fetch all prices before the change. If the catalog failed after it, the buyer would see a 503 and add twice.
        var ids = new HashSet<>(Set.of(productId));
        carts.linesOf(buyerId).forEach(line -> ids.add(line.productId()));
        Map<Long, Offer> known = offers.recent(ids);

        Offer offer = known.get(productId);
        if (offer == null) {
            throw ErrorCode.UNKNOWN_ID.exception("product", productId);
        }
        if (!offer.onSale()) {
            throw ErrorCode.NOT_ON_SALE.exception(offer.name());
        }
        offer.checkVariantChosen();
        carts.change(buyerId, change, Objects.requireNonNullElse(seenPriceCents, offer.priceCents()));
        return CartView.of(carts.linesOf(buyerId), known, carts.addedPricesOf(buyerId));
    }
}
