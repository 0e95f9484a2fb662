package seckill;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import org.springframework.stereotype.Service;

/** Decides who gets a unit. */
@Service
class PurchaseService {

    private final SaleMapper sales;
    private final RedisStock stock;
    private final OrderQueue queue;

    PurchaseService(SaleMapper sales, RedisStock stock, OrderQueue queue) {
        this.sales = sales;
        this.stock = stock;
        this.queue = queue;
    }

    void open(Sale sale) {
        sales.insert(sale);
        stock.fill(sale);
    }

    /** No buyer waits for MySQL. A repeat queues the order again, in case the first try failed halfway. */
    PurchaseResult buy(long saleId, long buyer, String key) {
        PurchaseResult result = stock.take(saleId, buyer, key, IdWorker.getId());
        if (result instanceof PurchaseResult.Won won) {
            queue.add(new Order(won.orderId(), saleId, buyer));
        }
        return result;
    }
}
