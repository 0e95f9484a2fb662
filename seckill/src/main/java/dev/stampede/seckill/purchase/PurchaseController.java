package dev.stampede.seckill.purchase;

import dev.stampede.common.api.Problem;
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
import org.springframework.web.bind.annotation.RequestParam;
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
    List<Decisions> decideAll(@RequestBody List<SaleBatch> batches, @RequestParam(defaultValue = "0") long until) {
        if (batches.stream().mapToInt(batch -> batch.attempts().size()).sum() > SaleBatch.MAX_ATTEMPTS) {
            throw Problem.of(413, "A batch holds at most " + SaleBatch.MAX_ATTEMPTS + " purchases.")
                    .asException();
        }
        if (batches.size() == 1) {
            return List.of(decide(batches.getFirst(), until));
        }
        // Side by side, so that Redis syncs to disk once for several sales.
        return batches.stream()
                .gather(Gatherers.mapConcurrent(64, batch -> decide(batch, until)))
                .toList();
    }

    private Decisions decide(SaleBatch batch, long deadline) {
        try {
            return script.decide(batch.saleId(), batch.attempts(), deadline)
                    .map(reply -> new Decisions(
                            reply.decisions(), reply.lease() == null ? null : leases.complete(batch, reply.lease())))
                    .orElseGet(() -> Decisions.all(
                            batch,
                            loader.archived(batch.saleId()).isPresent()
                                    ? Verdict.ENDED
                                    : loader.whyMissing(batch.saleId())));
        } catch (DataAccessException e) {
            // The script may have run all the same, so nothing is undone and nothing is claimed.
            outages.warn("Purchases of sale " + batch.saleId() + " have no known outcome", e);
            return Decisions.all(batch, Verdict.UNKNOWN);
        }
    }
}
