package dev.stampede.order.checkout;

import dev.stampede.chassis.Offers;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.cart.CartLine;
import dev.stampede.common.catalog.Offer;
import dev.stampede.common.handover.SaleTerms;
import dev.stampede.order.checkout.CheckoutMapper.Last;
import dev.stampede.order.checkout.Checkouts.Wish;
import dev.stampede.order.inventory.InventoryMapper;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderItem;
import dev.stampede.order.orders.OrderMapper;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Prices some cart lines, then takes their stock and stores their order in one transaction: all lines or none. */
@Component
class Till {

    private final Offers offers;
    private final CheckoutMapper checkouts;
    private final InventoryMapper inventory;
    private final OrderMapper orders;
    private final TransactionTemplate transaction;
    private final CheckoutSettings settings;

    Till(
            Offers offers,
            CheckoutMapper checkouts,
            InventoryMapper inventory,
            OrderMapper orders,
            TransactionTemplate transaction,
            CheckoutSettings settings) {
        this.offers = offers;
        this.checkouts = checkouts;
        this.inventory = inventory;
        this.orders = orders;
        this.transaction = transaction;
        this.settings = settings;
    }

    /** Empty if another checkout has followed {@code last}. A refusal is thrown, which rolls everything back. */
    Optional<Order> ringUp(Wish wish, Last last, List<CartLine> lines) {
        // By product id, so that two carts lock their inventory rows in the same order and cannot deadlock.
        var sorted = lines.stream()
                .sorted(Comparator.comparingLong(CartLine::productId))
                .toList();
        Map<Long, Offer> prices =
                offers.exact(sorted.stream().map(CartLine::productId).toList());
        String orderId = Ids.newTimeId();

        return transaction.execute(_ -> {
            // First, so that a double click is never refused for what its twin has taken.
            if (!checkouts.follow(last, orderId)) {
                return Optional.empty();
            }
            var items = sorted.stream()
                    .map(line -> priced(line, prices.get(line.productId())))
                    .toList();
            Order order = Order.fromCart(orderId, wish.buyerId(), items, settings.payWithin());
            if (!wish.accepts(order)) {
                throw refusal(
                        "price_changed",
                        "The total is now %d cents, not %d.".formatted(order.totalCents(), wish.expectedTotalCents()));
            }
            if (order.totalCents() > SaleTerms.MAX_ORDER_CENTS) {
                throw refusal("amount_too_large", "One order can be " + SaleTerms.MAX_ORDER_CENTS + " cents at most.");
            }
            orders.insert(order);
            if (wish.key() != null) {
                checkouts.recordKey(wish.buyerId(), wish.key(), wish.expectedTotalCents(), orderId);
            }
            // Last, because other buyers wait for these rows until the commit.
            items.forEach(this::takeStock);
            return Optional.of(order);
        });
    }

    private static OrderItem priced(CartLine line, @Nullable Offer offer) {
        if (offer == null || !offer.onSale()) {
            String name = offer == null ? "Product " + line.productId() : offer.name();
            throw refusal("out_of_stock", name + " is no longer on sale. Take it out of the cart.");
        }
        return new OrderItem(Long.toString(line.productId()), offer.name(), line.quantity(), offer.priceCents());
    }

    private void takeStock(OrderItem item) {
        long productId = Long.parseLong(item.productId());
        if (!inventory.take(productId, item.quantity())) {
            long left = inventory.available(productId).orElse(0L);
            throw refusal(
                    "out_of_stock", "%s: %d left, and the cart has %d.".formatted(item.name(), left, item.quantity()));
        }
    }

    private static ProblemException refusal(String code, String detail) {
        return Problem.of(409, code, detail).asException();
    }
}
