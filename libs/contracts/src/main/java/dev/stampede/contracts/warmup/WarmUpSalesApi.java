package dev.stampede.contracts.warmup;

import dev.stampede.contracts.ServedBy;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Makes the hidden sales of a warm-up. */
@ServedBy("seckill")
@HttpExchange("/internal")
public interface WarmUpSalesApi {

    @PostExchange("/warm-up-sales")
    WarmUp open();
}
