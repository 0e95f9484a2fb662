package dev.stampede.contracts.purchase;

import dev.stampede.contracts.ServedBy;
import dev.stampede.contracts.error.ErrorCode;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.service.annotation.GetExchange;

/** The gateway asks this when a purchase names a sale that Redis does not have. */
@ServedBy("seckill")
public interface MissingSaleApi {

    /** {@code UNKNOWN_SALE}, {@code ENDED} or {@code LOADING}. */
    @GetExchange("/internal/missing-sales/{saleId}")
    ErrorCode whyMissing(@PathVariable long saleId);
}
