package seckill;

import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The routes of orders. */
@RestController
class OrderController {

    record ListedOrder(String orderId, long buyer) {}

    private final OrderMapper orders;

    OrderController(OrderMapper orders) {
        this.orders = orders;
    }

    @GetMapping("/sales/{saleId}/orders")
    List<ListedOrder> list(@PathVariable long saleId) {
        return orders.selectBySale(saleId).stream()
                .map(order -> new ListedOrder(Long.toString(order.id()), order.buyer()))
                .toList();
    }

    /** The unit does not go back on sale. Step 8 mends that. */
    @DeleteMapping("/orders/{id}")
    void cancel(@PathVariable long id) {
        orders.deleteById(id);
    }
}
