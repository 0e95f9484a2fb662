package dev.stampede.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Services;
import dev.stampede.contracts.cart.CartApi;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.catalog.OffersApi;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.Orders;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Turns a cart into an order, with optimistic locking. A buyer's checkouts are numbered, and one commits only if the
 * number has not changed since before it read the cart. So no item is bought twice, and no lock is held during the calls
 * to the cart and the catalog.
 */
@Component
class CheckoutService {

    private final LastCheckoutMapper lastCheckouts;
    private final CheckoutKeyMapper keys;
    private final CartApi cart;
    private final CartRemovalOutbox removals;
    private final OffersApi offers;
    private final CheckoutTransaction transaction;
    private final Orders orders;

    CheckoutService(
            LastCheckoutMapper lastCheckouts,
            CheckoutKeyMapper keys,
            ServiceClients clients,
            CartRemovalOutbox removals,
            CheckoutTransaction transaction,
            Orders orders) {
        this.lastCheckouts = lastCheckouts;
        this.keys = keys;
        this.cart = clients.create(CartApi.class);
        this.removals = removals;
        this.offers = clients.create(OffersApi.class);
        this.transaction = transaction;
        this.orders = orders;
    }

    Order checkOut(CheckoutRequest request) {
        lastCheckouts.insertIfAbsent(request.buyerId());
        // The loop repeats only when another checkout of the same buyer has committed in between.
        while (true) {
            LastCheckout last = lastCheckouts.selectById(request.buyerId());
            Optional<Order> order = orderWithSameKey(request).or(() -> tryCheckout(request, last));
            if (order.isPresent()) {
                removals.tryDeliveringLane(request.buyerId());
                return order.get();
            }
        }
    }

    /** Empty if another checkout committed in between, and this one must start again. */
    private Optional<Order> tryCheckout(CheckoutRequest request, LastCheckout last) {
        // First, or the items of the last checkout could be bought a second time.
        boolean lastWasInCart = removals.hasMessages(request.buyerId());
        if (lastWasInCart && !removals.tryDeliveringLane(request.buyerId())) {
            throw Services.notAnswering("cart").asException();
        }
        List<CartLine> lines = cart.lines(request.buyerId());
        if (!lines.isEmpty() && request.acceptsLines(lines)) {
            var prices = offers.exact(lines.stream().map(CartLine::productId).toList());
            Optional<Order> placed = transaction.placeOrder(request, last, lines, prices);
            if (placed.isPresent()) {
                return placed;
            }
        }
        LastCheckout latest = lastCheckouts.selectById(request.buyerId());
        boolean anotherCommitted = latest.number() != last.number();
        // Without a key, two checkouts that overlap count as a double click, and share one order.
        Optional<Order> shared = request.key() == null && (anotherCommitted || lastWasInCart)
                ? orders.find(requireNonNull(latest.orderId())).filter(request::accepts)
                : Optional.empty();
        if (shared.isEmpty() && !anotherCommitted) {
            Problem refusal =
                    request.acceptsLines(lines) ? ErrorCode.CART_EMPTY.problem() : ErrorCode.CART_CHANGED.problem();
            throw refusal.asException();
        }
        return shared;
    }

    private Optional<Order> orderWithSameKey(CheckoutRequest request) {
        return Optional.ofNullable(request.key())
                .flatMap(key -> keys.find(request.buyerId(), key))
                .map(earlier -> {
                    Order order = orders.require(earlier.orderId());
                    if (!Objects.equals(earlier.expectedTotalCents(), request.expectedTotalCents())
                            || !request.accepts(order)) {
                        throw ErrorCode.KEY_REUSED.exception();
                    }
                    return order;
                });
    }
}
