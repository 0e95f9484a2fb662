package dev.stampede.contracts.auth;

import dev.stampede.contracts.ServedBy;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;

/** For a service whose data does not say yet whether the shop is a demo. */
@ServedBy("auth")
@HttpExchange("/internal")
public interface ModeApi {

    @GetExchange("/is-demo")
    boolean isDemo();
}
