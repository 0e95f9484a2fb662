package dev.stampede.order.checkout;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.SaleTerms;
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
import org.springframework.transaction.annotation.Transactional;

/** Stores a cart's order and takes its inventory in one transaction: all of its lines, or none. */
@Component
class CheckoutTransaction {

    private final LastCheckoutMapper lastCheckouts;
    private final CheckoutKeyMapper keys;
    private final InventoryMapper inventory;
    private final OrderMapper orders;
    private final CartRemovalOutbox removals;
    private final CheckoutSettings settings;

    CheckoutTransaction(
            LastCheckoutMapper lastCheckouts,
            CheckoutKeyMapper keys,
            InventoryMapper inventory,
            OrderMapper orders,
            CartRemovalOutbox removals,
            CheckoutSettings settings) {
        this.lastCheckouts = lastCheckouts;
        this.keys = keys;
        this.inventory = inventory;
        this.orders = orders;
        this.removals = removals;
        this.settings = settings;
    }

    /** Empty if another checkout has come after {@code last}. A refusal is thrown, so that it rolls everything back. */
    @Transactional
    Optional<Order> placeOrder(
            CheckoutRequest request, LastCheckout last, List<CartLine> lines, Map<Long, Offer> prices) {
        String orderId = Ids.newTimeId();
        // First, so that the second click of a double click stops here, and is not told that the stock is gone.
        if (!lastCheckouts.advance(last, orderId)) {
            return Optional.empty();
        }
        // Sorted, so that two carts lock their inventory rows in the same order and cannot deadlock.
        var items = lines.stream()
                .sorted(Comparator.comparingLong(CartLine::productId))
                .map(line -> priced(line, prices.get(line.productId())))
                .toList();
        Order order = Order.fromCart(orderId, request.buyerId(), items, settings.payWithin());
        if (!request.acceptsTotalOf(order)) {
            throw ErrorCode.PRICE_CHANGED.exception(order.totalCents(), request.expectedTotalCents());
        }
        if (order.totalCents() > SaleTerms.MAX_ORDER_CENTS) {
            throw ErrorCode.AMOUNT_TOO_LARGE.exception(SaleTerms.MAX_ORDER_CENTS);
        }
        orders.insert(order);
        removals.add(request.buyerId(), new Removal(last.number() + 1, order.cartLines()));
        if (request.key() != null) {
            keys.insert(request, orderId);
        }
        // Last, because the inventory rows stay locked until the commit, and other buyers wait for them.
        items.forEach(this::takeStock);
        return Optional.of(order);
    }

    private static OrderItem priced(CartLine line, @Nullable Offer offer) {
        if (offer == null || !offer.onSale()) {
            String name = offer == null ? "#" + line.productId() : offer.name();
            throw ErrorCode.OFF_SALE_IN_CART.exception(name);
        }
        offer.checkVariantChosen();
        return new OrderItem(Long.toString(line.productId()), offer.name(), line.quantity(), offer.priceCents());
    }

    private void takeStock(OrderItem item) {
        long productId = Long.parseLong(item.productId());
        if (!inventory.take(productId, item.quantity())) {
            long left = inventory.available(productId).orElse(0L);
            throw ErrorCode.OUT_OF_STOCK.exception(item.name(), left, item.quantity());
        }
    }
}
