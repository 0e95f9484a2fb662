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

    /** A refusal may be the repeat of a purchase that has won. That holds for "sold out" too: it may have taken the last unit. */
    PurchaseResult buy(long saleId, long buyer, String key) {
        PurchaseResult result = tryToBuy(saleId, buyer, key);
        if (result instanceof PurchaseResult.Refused) {
            Order earlier = orders.selectByBuyer(saleId, buyer);
            if (earlier != null && earlier.idempotencyKey().equals(key)) {
                return new PurchaseResult.Won(earlier.id());
            }
        }
        return result;
    }

    /** The exception is caught outside the transaction, so it has rolled back, and the unit is on sale again. */
    private PurchaseResult tryToBuy(long saleId, long buyer, String key) {
        try {
            return transaction.execute(_ -> placeOrder(saleId, buyer, key));
        } catch (DuplicateKeyException secondOrder) {
            return PurchaseResult.Refused.LIMIT_REACHED;
        }
    }

    private PurchaseResult placeOrder(long saleId, long buyer, String key) {
        if (!sales.takeUnit(saleId)) {
            return sales.selectById(saleId) == null
                    ? PurchaseResult.Refused.NO_SUCH_SALE
                    : PurchaseResult.Refused.SOLD_OUT;
        }
        var order = new Order(IdWorker.getId(), saleId, buyer, key);
        orders.insert(order);
        return new PurchaseResult.Won(order.id());
    }
}
