package dev.stampede.seckill.rebuild;

import dev.stampede.common.purchase.Refusal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class MissingSaleController {
    private final MissingSales missing;

    MissingSaleController(MissingSales missing) {
        this.missing = missing;
    }

    @PostMapping(Refusal.MISSING_SALE_PATH)
    Refusal whyMissing(@RequestBody long saleId) {
        return missing.explain(saleId).refusal();
    }
}
