package seckill;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides who gets a unit. */
@Service
class PurchaseService {

    private final SaleMapper sales;
    private final OrderMapper orders;
    private final TransactionTemplate transaction;

    PurchaseService(SaleMapper sales, OrderMapper orders, TransactionTemplate transaction) {
        this.sales = sales;
        this.orders = orders;
        this.transaction = transaction;
    }

    void open(Sale sale) {
        sales.insert(sale);
    }

    /** The exception is caught outside the transaction, so it has rolled back, and the unit is on sale again. */
    PurchaseResult buy(long saleId, long buyer, String key) {
        try {
            return transaction.execute(_ -> placeOrder(saleId, buyer));
        } catch (DuplicateKeyException secondOrder) {
            return PurchaseResult.Refused.LIMIT_REACHED;
        }
    }

    private PurchaseResult placeOrder(long saleId, long buyer) {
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
