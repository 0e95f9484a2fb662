package dev.stampede.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.ServiceClients;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.cart.CartLine;
import dev.stampede.common.cart.Removal;
import dev.stampede.order.checkout.CheckoutMapper.Last;
import dev.stampede.order.orders.Orders;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.http.MediaType;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Reads carts, and takes out of them what was bought. A checkout does that itself, and a job does what is left behind. */
@Component
class Carts {

    private final OutageLog outages = new OutageLog(Carts.class);
    private final RestClient cart;
    private final CheckoutMapper rows;
    private final Orders orders;

    Carts(ServiceClients clients, Timeouts timeouts, CheckoutMapper rows, Orders orders) {
        this.cart = clients.to("cart", timeouts.request());
        this.rows = rows;
        this.orders = orders;
    }

    /** What is in the cart that no checkout up to {@code last} has bought. */
    List<CartLine> linesAfter(Last last) {
        removeBought(last);
        return List.of(requireNonNull(
                cart.get().uri(CartLine.PATH, last.buyerId()).retrieve().body(CartLine[].class)));
    }

    /** For after the commit. A failure is no concern of the buyer's: the job tries again. */
    void tryRemovingBought(Last last) {
        try {
            removeBought(last);
        } catch (ProblemException | RestClientException | DataAccessException e) {
            outages.warn("Bought items stay in a cart for now", e);
        }
    }

    @Scheduled(fixedDelay = 500, timeUnit = TimeUnit.MILLISECONDS)
    void removeLeftovers() {
        rows.stillInCarts(200).forEach(this::removeBought);
    }

    private void removeBought(Last last) {
        if (!last.stillInCart()) {
            return;
        }
        var lines = orders.require(requireNonNull(last.orderId())).lines().stream()
                .map(item -> new CartLine(Long.parseLong(item.productId()), item.quantity()))
                .toList();
        cart.post()
                .uri(Removal.PATH, last.buyerId())
                .contentType(MediaType.APPLICATION_JSON)
                .body(new Removal(last.number(), lines))
                .retrieve()
                .toBodilessEntity();
        rows.markRemoved(last.buyerId(), last.number());
    }
}
