package dev.stampede.cart;

import dev.stampede.chassis.Offers;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.cart.CartLine;
import dev.stampede.common.cart.Removal;
import dev.stampede.common.catalog.Offer;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Cart")
class CartController {

    record CartAddition(
            @NotNull String productId,
            @NotNull @Min(1) @Max(Carts.MAX_QUANTITY) Integer quantity) {}

    record CartQuantity(
            @NotNull @Min(1) @Max(Carts.MAX_QUANTITY) Integer quantity) {}

    private final Carts carts;
    private final Offers offers;

    CartController(Carts carts, Offers offers) {
        this.carts = carts;
        this.offers = offers;
    }

    @Operation(summary = "The caller's cart, at today's prices")
    @GetMapping("/api/cart")
    CartView showCart(@AuthenticationPrincipal Jwt token) {
        List<CartLine> lines = carts.linesOf(AccessTokens.accountId(token));
        return CartView.of(
                lines, offers.recent(lines.stream().map(CartLine::productId).toList()));
    }

    @Operation(summary = "Add units of a product", description = "409 not_on_sale, cart_full or too_many_units.")
    @PostMapping("/api/cart/items")
    CartView addToCart(@Valid @RequestBody CartAddition item, @AuthenticationPrincipal Jwt token) {
        return change(token, Carts.Change.ADD, item.productId(), item.quantity());
    }

    @Operation(summary = "Set a product's quantity", description = "409 not_on_sale or cart_full.")
    @PutMapping("/api/cart/items/{productId}")
    CartView setCartQuantity(
            @PathVariable String productId, @Valid @RequestBody CartQuantity item, @AuthenticationPrincipal Jwt token) {
        return change(token, Carts.Change.SET, productId, item.quantity());
    }

    @Operation(summary = "Take a product out", description = "Repeating it is harmless.")
    @DeleteMapping("/api/cart/items/{productId}")
    CartView removeFromCart(@PathVariable String productId, @AuthenticationPrincipal Jwt token) {
        carts.remove(AccessTokens.accountId(token), Ids.number("product", productId.strip()));
        return showCart(token);
    }

    @GetMapping(CartLine.PATH)
    List<CartLine> lines(@PathVariable long buyerId) {
        return carts.linesOf(buyerId);
    }

    @PostMapping(Removal.PATH)
    void removeBought(@PathVariable long buyerId, @RequestBody Removal removal) {
        carts.removeBought(buyerId, removal);
    }

    private CartView change(Jwt token, Carts.Change change, String product, int quantity) {
        long buyerId = AccessTokens.accountId(token);
        long productId = Ids.number("product", product.strip());
        // Fetch all prices before the change. If the catalog failed after it, the buyer would see a 503 and add twice.
        var ids = new HashSet<>(Set.of(productId));
        carts.linesOf(buyerId).forEach(line -> ids.add(line.productId()));
        Map<Long, Offer> known = offers.recent(ids);

        Offer offer = known.get(productId);
        if (offer == null) {
            throw Problem.notFound("product", product).asException();
        }
        if (!offer.onSale()) {
            throw Problem.of(409, "not_on_sale", offer.name() + " is no longer on sale.")
                    .asException();
        }
        carts.change(buyerId, change, new CartLine(productId, quantity)).ifPresent(refusal -> {
            throw refusal.asException();
        });
        return CartView.of(carts.linesOf(buyerId), known);
    }
}
