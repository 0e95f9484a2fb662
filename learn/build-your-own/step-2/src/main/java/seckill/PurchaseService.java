package seckill;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Decides who gets a unit. */
@Service
class PurchaseService {

    private final SaleMapper sales;
    private final OrderMapper orders;

    PurchaseService(SaleMapper sales, OrderMapper orders) {
        this.sales = sales;
        this.orders = orders;
    }

    void open(Sale sale) {
        sales.insert(sale);
    }

    @Transactional
    PurchaseResult buy(long saleId, long buyer, String key) {
        if (!sales.takeUnit(saleId)) {
            return sales.selectById(saleId) == null
                    ? PurchaseResult.Refused.NO_SUCH_SALE
                    : PurchaseResult.Refused.SOLD_OUT;
        }
        var order = new Order(IdWorker.getId(), saleId, buyer);
        orders.insert(order);
        return new PurchaseResult.Won(order.id());
    }
}
