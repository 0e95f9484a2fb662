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

    /** Right for one buyer at a time. In a crowd, many read the same stock before any of them has lowered it. */
    @Transactional
    PurchaseResult buy(long saleId, long buyer, String key) {
        Sale sale = sales.selectById(saleId);
        if (sale == null) {
            return PurchaseResult.Refused.NO_SUCH_SALE;
        }
        if (sale.stock() < 1) {
            return PurchaseResult.Refused.SOLD_OUT;
        }
        sales.takeUnit(saleId);
        var order = new Order(IdWorker.getId(), saleId, buyer);
        orders.insert(order);
        return new PurchaseResult.Won(order.id());
    }
}
