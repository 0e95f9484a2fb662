package dev.stampede.seckill.audit;

import dev.stampede.seckill.ledger.Ledger;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.SaleMapper;
import org.springframework.stereotype.Component;

/** Takes an audit's readings. */
@Component
class Auditor {
    private final SaleLoader loader;
    private final SaleMapper sales;
    private final Ledger ledger;

    Auditor(SaleLoader loader, SaleMapper sales, Ledger ledger) {
        this.loader = loader;
        this.sales = sales;
        this.ledger = ledger;
    }

    Audit audit(long saleId, boolean askProvider) {
        return Audit.of(
                ledger.checkMoney(saleId, askProvider),
                loader.require(saleId),
                ledger.tally(sales.require(saleId)),
                sales.require(saleId),
                loader.require(saleId));
    }
}
