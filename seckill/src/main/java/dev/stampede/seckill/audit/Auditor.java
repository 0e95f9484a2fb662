package dev.stampede.seckill.audit;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.ledger.AuditApi;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.SaleMapper;
import java.util.stream.Gatherers;
import org.springframework.stereotype.Component;

/** Takes an audit's readings. */
@Component
class Auditor {
    private static final int SIBLINGS_AT_ONCE = 4;

    private final SaleLoader loader;
    private final SaleMapper sales;
    private final AuditApi order;

    Auditor(SaleLoader loader, SaleMapper sales, ServiceClients clients, Timeouts timeouts) {
        this.loader = loader;
        this.sales = sales;
        this.order = clients.create(AuditApi.class, timeouts.admin());
    }

    /** Sizes are audited side by side, because each may ask the provider for half a minute. */
    Audit auditWithSiblings(long saleId, boolean askProvider) {
        return sales.require(saleId).groupIds().stream()
                .gather(Gatherers.mapConcurrent(SIBLINGS_AT_ONCE, id -> audit(id, askProvider)))
                .reduce(Audit::plus)
                .orElseThrow();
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
