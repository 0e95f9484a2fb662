package dev.stampede.contracts.mail;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** Auth has the buyers' e-mail addresses, so it sends the mail. */
@ServedBy("auth")
public interface OrderNoticeApi {

    /** Returns once the mail is queued. A buyer without an address gets none. */
    @PostExchange("/internal/order-notices")
    void queue(@RequestBody List<OrderNotice> notices);
}
