package dev.stampede.seckill.audit;

import dev.stampede.common.api.Ids;
import dev.stampede.seckill.ledger.Ledger;
import dev.stampede.seckill.loading.SaleLoader;
import dev.stampede.seckill.sale.SaleMapper;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AuditController {

    private final SaleLoader loader;
    private final SaleMapper sales;
    private final Ledger ledger;

    AuditController(SaleLoader loader, SaleMapper sales, Ledger ledger) {
        this.loader = loader;
        this.sales = sales;
        this.ledger = ledger;
    }

    @Operation(
            tags = "Admin",
            summary = "Account for every unit and payment of a sale",
            description = "When atRest, total = available + queued + unpaid + paid, or problems says why not. "
                    + "Comparing payments with the provider's records takes up to 30 s; provider=false leaves it out.")
    @GetMapping("/api/admin/sales/{id}/audit")
    Audit auditSale(@PathVariable String id, @RequestParam(defaultValue = "true") boolean provider) {
        long saleId = Ids.number("sale", id);
        return Audit.of(
                ledger.checkMoney(saleId, provider),
                loader.require(saleId),
                ledger.tally(saleId),
                sales.require(saleId),
                loader.require(saleId));
    }
}
