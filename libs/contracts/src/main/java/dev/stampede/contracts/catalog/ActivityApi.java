package dev.stampede.contracts.catalog;

import dev.stampede.contracts.ServedBy;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** The gateway tells the catalog which accounts were active. */
@ServedBy("catalog")
public interface ActivityApi {

    @PostExchange("/internal/active-accounts")
    void report(@RequestBody ActiveAccounts report);
}
