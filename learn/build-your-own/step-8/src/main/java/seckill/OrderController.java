package seckill;

import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** The routes of orders. */
@RestController
class OrderController {

    record ListedOrder(String orderId, long buyer) {}

    private final OrderMapper orders;
    private final RedisStock stock;
    private final OrderService service;
    private final OrderQueue queue;

    OrderController(OrderMapper orders, RedisStock stock, OrderService service, OrderQueue queue) {
        this.orders = orders;
        this.stock = stock;
        this.service = service;
        this.queue = queue;
    }

    @GetMapping("/sales/{saleId}/orders")
    List<ListedOrder> list(@PathVariable long saleId) {
        return orders.selectBySale(saleId).stream()
                .map(order -> new ListedOrder(Long.toString(order.id()), order.buyer()))
                .toList();
    }

    /** A winner's page asks this until the order is stored. Redis knows of the win before MySQL does. */
    @GetMapping("/sales/{saleId}/result")
    ResponseEntity<?> result(@PathVariable long saleId, @RequestHeader("X-Buyer") long buyer) {
        Long orderId = stock.orderOf(saleId, buyer);
        if (orderId == null) {
            return SaleController.refuse(HttpStatus.NOT_FOUND, "no_such_order");
        }
        String status = orders.selectById(orderId) == null ? "queued" : "stored";
        return ResponseEntity.ok(Map.of("orderId", orderId.toString(), "status", status));
    }

    @DeleteMapping("/orders/{id}")
    ResponseEntity<?> cancel(@PathVariable long id) {
        return change(id, service::cancel, "already_paid");
    }

    /** Stands for a payment provider's callback. */
    @PostMapping("/orders/{id}/payment")
    ResponseEntity<?> pay(@PathVariable long id) {
        return change(id, service::pay, "already_cancelled");
    }

    private ResponseEntity<?> change(long id, LongPredicate change, String codeIfRefused) {
        // A quick buyer can overtake the queue. It is looked at first, or the order could slip past both looks.
        boolean mayBeQueued = !queue.isEmpty();
        if (orders.selectById(id) == null) {
            return mayBeQueued
                    ? SaleController.refuse(HttpStatus.SERVICE_UNAVAILABLE, "try_again")
                    : SaleController.refuse(HttpStatus.NOT_FOUND, "no_such_order");
        }
        return change.test(id)
                ? ResponseEntity.noContent().build()
                : SaleController.refuse(HttpStatus.CONFLICT, codeIfRefused);
    }
}
