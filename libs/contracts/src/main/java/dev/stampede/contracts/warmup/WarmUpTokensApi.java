package dev.stampede.contracts.warmup;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.service.annotation.PostExchange;

/** Signs the tokens of a warm-up's buyers. */
@ServedBy("auth")
public interface WarmUpTokensApi {

    @PostExchange("/internal/warm-up-tokens")
    List<String> tokens();
}
