package seckill;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import org.springframework.stereotype.Service;

/** Decides who gets a unit. */
@Service
class PurchaseService {

    private final SaleMapper sales;
    private final RedisStock stock;

    PurchaseService(SaleMapper sales, RedisStock stock) {
        this.sales = sales;
        this.stock = stock;
    }

    void open(Sale sale) {
        sales.insert(sale);
        stock.fill(sale);
    }

    /** One script takes the unit and queues the order, so a crash cannot come between the two. */
    PurchaseResult buy(long saleId, long buyer, String key) {
        return stock.take(saleId, buyer, key, IdWorker.getId());
    }
}
