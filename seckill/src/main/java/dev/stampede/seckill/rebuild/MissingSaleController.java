package dev.stampede.seckill.rebuild;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.MissingSaleApi;
import org.springframework.web.bind.annotation.RestController;

@RestController
class MissingSaleController implements MissingSaleApi {
    private final MissingSales missing;

    MissingSaleController(MissingSales missing) {
        this.missing = missing;
    }

    @Override
    public ErrorCode whyMissing(long saleId) {
        return missing.explain(saleId).refusal();
    }
}
