package dev.stampede.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.cart.CartApi;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.order.orders.Orders;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientException;

/**
 * Calls the cart service, to read a cart and to remove the items that a checkout has bought. {@link LastCheckout} is the
 * outbox for a removal: if the checkout fails to send it, a background job does. The cart ignores a repeated removal.
 */
@Component
class CartClient {

    private static final int RETRIES_PER_ROUND = 200;

    private final OutageLog outages = new OutageLog(CartClient.class);
    private final CartApi cart;
    private final LastCheckoutMapper lastCheckouts;
    private final Orders orders;

    /** Each round goes on from here, so that carts which keep failing hold up no others. */
    private volatile long lastRetriedBuyerId;

    CartClient(ServiceClients clients, LastCheckoutMapper lastCheckouts, Orders orders) {
        this.cart = clients.create(CartApi.class);
        this.lastCheckouts = lastCheckouts;
        this.orders = orders;
    }

    List<CartLine> lines(long buyerId) {
        return cart.lines(buyerId);
    }

    /** Call after the commit. A failure does not fail the checkout, because {@link #retryRemovals} tries again. */
    void tryRemovingBoughtItems(LastCheckout last) {
        try {
            removeBoughtItems(last);
        } catch (ProblemException | RestClientException | DataAccessException e) {
            outages.warn("Bought items stay in a cart for now", e);
        }
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void retryRemovals() {
        List<LastCheckout> waiting = lastCheckouts.stillInCarts(lastRetriedBuyerId, RETRIES_PER_ROUND);
        lastRetriedBuyerId =
                waiting.size() < RETRIES_PER_ROUND ? 0 : waiting.getLast().buyerId();
        waiting.forEach(this::tryRemovingBoughtItems);
    }

    void removeBoughtItems(LastCheckout last) {
        if (!last.stillInCart()) {
            return;
        }
        var lines = orders.require(requireNonNull(last.orderId())).cartLines();
        cart.removeBought(last.buyerId(), new Removal(last.number(), lines));
        lastCheckouts.markRemovedFromCart(last.buyerId(), last.number());
    }
}
