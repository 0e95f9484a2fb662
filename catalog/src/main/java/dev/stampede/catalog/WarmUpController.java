package dev.stampede.catalog;

import dev.stampede.catalog.ad.Ads;
import dev.stampede.catalog.product.Products;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.common.calls.OutageLog;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Against avalanche: fills the caches before this instance reports ready, and whenever an admin asks. */
@RestController
class WarmUpController {

    record Warmed(int entries) {}

    private final OutageLog outages = new OutageLog(WarmUpController.class);
    private final Products products;
    private final Ads ads;
    private final RedisHealth health;

    WarmUpController(Products products, Ads ads, RedisHealth health) {
        this.products = products;
        this.ads = ads;
        this.health = health;
    }

    @Operation(tags = "Admin", summary = "Load the home page and its products from MySQL into the caches")
    @PostMapping("/api/admin/catalog/warm-up")
    Warmed warmUpCatalog() {
        return new Warmed(ads.warmUp() + products.warmUp());
    }

    @EventListener(ApplicationReadyEvent.class)
    void atStart() {
        health.probe();
        try {
            warmUpCatalog();
        } catch (RuntimeException e) {
            outages.warn("Starting with cold caches", e);
        }
    }
}
