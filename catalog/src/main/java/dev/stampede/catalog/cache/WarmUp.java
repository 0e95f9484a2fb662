package dev.stampede.catalog.cache;

import dev.stampede.catalog.redis.RedisGate;
import dev.stampede.common.calls.OutageLog;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Avalanche: fills the caches before this instance reports ready, and whenever an admin asks. */
@RestController
class WarmUp {

    record Warmed(int entries) {}

    private final OutageLog outages = new OutageLog(WarmUp.class);
    private final List<Warmable> warmables;
    private final Caches caches;
    private final RedisGate gate;

    WarmUp(List<Warmable> warmables, Caches caches, RedisGate gate) {
        this.warmables = warmables;
        this.caches = caches;
        this.gate = gate;
    }

    @Operation(tags = "Admin", summary = "Load the home page and its products from MySQL into the caches")
    @PostMapping("/api/admin/catalog/warm-up")
    Warmed warmUpCatalog() {
        caches.rebuildLostFilters();
        return new Warmed(warmables.stream().mapToInt(Warmable::warmUp).sum());
    }

    @EventListener(ApplicationReadyEvent.class)
    void atStart() {
        gate.probe();
        try {
            warmUpCatalog();
        } catch (RuntimeException e) {
            outages.warn("Starting with cold caches", e);
        }
    }
}
