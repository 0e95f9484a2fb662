package dev.stampede.seckill.audit;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.ledger.AuditApi;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.SaleMapper;
import org.springframework.stereotype.Component;

/** Takes an audit's readings. */
@Component
class Auditor {
    private final SaleLoader loader;
    private final SaleMapper sales;
    private final AuditApi order;

    Auditor(SaleLoader loader, SaleMapper sales, ServiceClients clients, Timeouts timeouts) {
        this.loader = loader;
        this.sales = sales;
        this.order = clients.create(AuditApi.class, timeouts.admin());
    }

    Audit audit(long saleId, boolean askProvider) {
        return Audit.of(
                order.checkMoney(saleId, askProvider),
                loader.require(saleId),
                order.tally(saleId, sales.require(saleId).groupIds()),
                sales.require(saleId),
                loader.require(saleId));
    }
}
