package dev.stampede.contracts.warmup;

import dev.stampede.contracts.ServedBy;
import org.springframework.web.service.annotation.PostExchange;

/** Makes the hidden sales of a warm-up. */
@ServedBy("seckill")
public interface WarmUpSalesApi {

    @PostExchange("/internal/warm-up-sales")
    WarmUp open();
}
