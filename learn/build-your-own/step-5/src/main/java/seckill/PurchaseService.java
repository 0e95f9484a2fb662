package seckill;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import org.springframework.stereotype.Service;

/** Decides who gets a unit. */
@Service
class PurchaseService {

    private final SaleMapper sales;
    private final OrderMapper orders;
    private final RedisStock stock;

    PurchaseService(SaleMapper sales, OrderMapper orders, RedisStock stock) {
        this.sales = sales;
        this.orders = orders;
        this.stock = stock;
    }

    void open(Sale sale) {
        sales.insert(sale);
        stock.fill(sale);
    }

    /** Only a winner reaches MySQL. A repeat stores the order again, in case the first try failed halfway. */
    PurchaseResult buy(long saleId, long buyer, String key) {
        PurchaseResult result = stock.take(saleId, buyer, key, IdWorker.getId());
        if (result instanceof PurchaseResult.Won won) {
            orders.insertIfAbsent(new Order(won.orderId(), saleId, buyer));
        }
        return result;
    }
}
