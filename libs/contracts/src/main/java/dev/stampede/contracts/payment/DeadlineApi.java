package dev.stampede.contracts.payment;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** Gives more time to buyers who were refused a payment code. */
@ServedBy("order")
public interface DeadlineApi {

    @PostExchange("/internal/code-refusals")
    void extendDeadlines(@RequestBody List<CodeRefusal> refusals);
}
