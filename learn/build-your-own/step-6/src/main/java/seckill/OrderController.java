package seckill;

import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** The routes of orders. */
@RestController
class OrderController {

    record ListedOrder(String orderId, long buyer) {}

    private final OrderMapper orders;
    private final RedisStock stock;

    OrderController(OrderMapper orders, RedisStock stock) {
        this.orders = orders;
        this.stock = stock;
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

    /** The unit does not go back on sale. Step 8 mends that. */
    @DeleteMapping("/orders/{id}")
    void cancel(@PathVariable long id) {
        orders.deleteById(id);
    }
}
