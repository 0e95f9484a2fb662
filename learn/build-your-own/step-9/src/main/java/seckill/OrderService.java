package seckill;

import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** What happens to a stored order: it is paid, cancelled, or left to expire. Each method may be repeated. */
@Service
class OrderService {

    private final OrderMapper orders;
    private final RedisStock stock;

    OrderService(OrderMapper orders, RedisStock stock) {
        this.orders = orders;
        this.stock = stock;
    }

    /** False if the order was cancelled first. */
    boolean pay(long id) {
        orders.changeStatus(id, Order.Status.UNPAID, Order.Status.PAID);
        return orders.selectById(id).status() == Order.Status.PAID;
    }

    /** False if the order was paid first. MySQL and Redis share no transaction, so CANCELLING notes that Redis is still to be told. */
    boolean cancel(long id) {
        orders.changeStatus(id, Order.Status.UNPAID, Order.Status.CANCELLING);
        Order order = orders.selectById(id);
        if (order.status() == Order.Status.CANCELLING) {
            stock.giveBack(order);
            orders.changeStatus(id, Order.Status.CANCELLING, Order.Status.CANCELLED);
        }
        return order.status() != Order.Status.PAID;
    }

    /** Cancels the orders whose time has run out, and finishes the cancellations that a crash has interrupted. */
    @Scheduled(fixedDelay = 500)
    void expire() {
        orders.selectIdsToCancel().forEach(this::cancel);
    }
}
