package dev.stampede.seckill.admin;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Restocks and closes sales. Each change is committed to MySQL first. */
@Component
class SaleAdmin {

    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;
    private final SalePublisher publisher;
    private final SaleInventory inventory;
    private final TransactionTemplate transaction;

    SaleAdmin(
            SaleMapper sales,
            LiveSales live,
            SaleLoader loader,
            SalePublisher publisher,
            SaleInventory inventory,
            TransactionTemplate transaction) {
        this.sales = sales;
        this.live = live;
        this.loader = loader;
        this.publisher = publisher;
        this.inventory = inventory;
        this.transaction = transaction;
    }

    /** Redis is given the new total, not the quantity, so repeating that step adds nothing. */
    LiveSale restock(long saleId, long adminId, String key, int quantity) {
        var _ = loader.require(saleId);
        transaction.executeWithoutResult(_ -> {
            Sale sale = sales.lock(saleId);
            Optional<Integer> earlier = sales.restockedQuantity(saleId, adminId, key);
            if (earlier.isEmpty()) {
                if (!live.now().isBefore(sale.endsAt())) {
                    throw ErrorCode.ENDED.exception();
                }
                sale.stockMode().checkStock((long) sale.total() + quantity);
                inventory.take(saleId, sale, sale.total() + quantity);
                sales.recordRestock(saleId, adminId, key, quantity);
                sales.addStock(saleId, quantity);
            } else if (earlier.get() != quantity) {
                throw ErrorCode.KEY_REUSED.exception();
            }
        });
        return publisher.publish(saleId);
    }

    LiveSale close(long saleId, boolean withSiblings) {
        List<Sale> before = transaction.execute(_ -> {
            List<Sale> closing = sales.lockGroup(saleId).stream()
                    .filter(sale -> withSiblings || sale.id() == saleId)
                    .toList();
            Instant now = live.now();
            closing.forEach(sale -> sales.close(sale.id(), now));
            return closing;
        });
        LiveSale closed = publisher.publishInPlaceOf(saleId, before);
        if (before.stream().anyMatch(Sale::fromInventory)) {
            inventory.giveBackUnneeded();
        }
        return closed;
    }
}
