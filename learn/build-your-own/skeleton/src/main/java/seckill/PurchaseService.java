package seckill;

import org.springframework.stereotype.Service;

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

    /** Takes one unit of the sale for the buyer, and stores an order. Start at docs/build-your-own/1-naive.md. */
    PurchaseResult buy(long saleId, long buyer, String key) {
        throw new UnsupportedOperationException("write PurchaseService.buy");
    }
}
