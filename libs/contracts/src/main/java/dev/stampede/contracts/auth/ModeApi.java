package dev.stampede.contracts.auth;

import dev.stampede.contracts.ServedBy;
import org.springframework.web.service.annotation.GetExchange;

/** For a service whose data does not say yet whether the shop is a demo. */
@ServedBy("auth")
public interface ModeApi {

    @GetExchange("/internal/is-demo")
    boolean isDemo();
}
