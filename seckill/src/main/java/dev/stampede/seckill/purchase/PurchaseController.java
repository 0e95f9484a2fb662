package dev.stampede.seckill.purchase;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.purchase.Decisions;
import dev.stampede.common.purchase.SaleBatch;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.seckill.loading.SaleLoader;
import java.util.List;
import java.util.stream.Gatherers;
import org.springframework.dao.DataAccessException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Takes the gateway's batches. The gateway has checked each buyer's token, limit and request. */
@RestController
class PurchaseController {

    private final OutageLog outages = new OutageLog(PurchaseController.class);
    private final PurchaseScript script;
    private final Leases leases;
    private final SaleLoader loader;

    PurchaseController(PurchaseScript script, Leases leases, SaleLoader loader) {
        this.script = script;
        this.leases = leases;
        this.loader = loader;
    }

    @PostMapping(SaleBatch.PATH)
    List<Decisions> decideAll(@RequestBody List<SaleBatch> batches) {
        if (batches.size() == 1) {
            return List.of(decide(batches.getFirst()));
        }
        // Side by side, so that Redis syncs to disk once for several sales.
        return batches.stream()
                .gather(Gatherers.mapConcurrent(64, this::decide))
                .toList();
    }

    private Decisions decide(SaleBatch batch) {
        try {
            return script.decide(batch.saleId(), batch.attempts())
                    .map(reply -> new Decisions(
                            reply.decisions(), reply.lease() == null ? null : leases.complete(batch, reply.lease())))
                    .orElseGet(() -> Decisions.all(batch, loader.whyMissing(batch.saleId())));
        } catch (DataAccessException e) {
            // The script may have run all the same, so nothing is undone and nothing is claimed.
            outages.warn("Purchases of sale " + batch.saleId() + " have no known outcome", e);
            return Decisions.all(batch, Verdict.UNKNOWN);
        }
    }
}
