package dev.stampede.order.orders;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;

/** Finds the orders that a request asks for. */
@Component
public class Orders {

    private final OrderMapper rows;

    Orders(OrderMapper rows) {
        this.rows = rows;
    }

    public Optional<Order> find(String id) {
        return Optional.of(id.strip().toLowerCase(Locale.ROOT))
                .filter(Ids::isTimeId)
                .map(rows::selectById);
    }

    public Order require(String id) {
        return find(id).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("order", id));
    }

    /** Somebody else's order is as unknown as one that does not exist. */
    public Order own(String id, Jwt token) {
        return find(id).filter(order -> order.buyerId() == AccessTokens.accountId(token))
                .orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("order", id));
    }

    public Page<Order> page(OrderFilter filter, Paging paging) {
        return Page.of(rows.newest(filter, paging.beforeTimeId(), paging.size() + 1), paging.size(), Order::id);
    }

    Page<Order> pageOfBuyer(long buyerId, @Nullable OrderStatus status, Paging paging) {
        return Page.of(
                rows.newestOfBuyer(buyerId, status, paging.beforeTimeId(), paging.size() + 1),
                paging.size(),
                Order::id);
    }

    public OrderView viewOf(Order order) {
        return viewsOf(List.of(order)).getFirst();
    }

    List<OrderView> viewsOf(List<Order> found) {
        List<String> beingPaid = found.stream()
                .filter(order -> order.status() == OrderStatus.UNPAID && order.paymentStarted())
                .map(Order::id)
                .toList();
        Set<String> cancelAsked = beingPaid.isEmpty() ? Set.of() : rows.askedToCancel(beingPaid);
        return found.stream()
                .map(order -> OrderView.of(order, cancelAsked.contains(order.id())))
                .toList();
    }
}
