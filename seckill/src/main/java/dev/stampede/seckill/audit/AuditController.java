package dev.stampede.seckill.audit;

import dev.stampede.chassis.Page;
import dev.stampede.common.api.Ids;
import dev.stampede.seckill.rebuild.SaleLoader;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
class AuditController {
    private final Auditor auditor;
    private final Reconciler reconciler;
    private final SaleLoader loader;

    AuditController(Auditor auditor, Reconciler reconciler, SaleLoader loader) {
        this.auditor = auditor;
        this.reconciler = reconciler;
        this.loader = loader;
    }

    @Operation(
            summary = "Account for every unit and payment of a sale",
            description = "When atRest, total = available + queued + unpaid + paid, or problems says why not. "
                    + "Comparing payments with the provider's records takes up to 30 s; provider=false leaves it out. "
                    + "siblings=true adds up the audits of the sale and its siblings.")
    @GetMapping("/api/admin/sales/{id}/audit")
    Audit auditSale(
            @PathVariable String id,
            @RequestParam(defaultValue = "true") boolean provider,
            @RequestParam(defaultValue = "false") boolean siblings) {
        long saleId = Ids.number("sale", id);
        return siblings ? auditor.auditWithSiblings(saleId, provider) : auditor.audit(saleId, provider);
    }

    @Operation(summary = "The open and coming sales in which Redis and MySQL have drifted apart")
    @GetMapping("/api/admin/drift")
    Page<Reconciler.Drift> listDrift() {
        return new Page<>(reconciler.drifts(), null);
    }

    @Operation(
            summary = "Rebuild a sale from MySQL",
            description = "It is paused until its tickets are stored, so no 202 is lost. Its line is kept.")
    @PostMapping("/api/admin/sales/{id}/repair")
    Audit repairSale(@PathVariable String id) {
        long saleId = Ids.number("sale", id);
        loader.repair(saleId);
        return auditor.audit(saleId, false);
    }
}
