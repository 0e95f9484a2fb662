package dev.stampede.contracts.mail;

import dev.stampede.contracts.ServedBy;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** What auth needs of a buyer's orders, to mail the buyer or to erase the account. */
@ServedBy("order")
public interface BuyerOrdersApi {

    /** As it is now, because a mail may have waited long. Null if there is no such order, as after a restore. */
    @GetExchange("/internal/orders/{orderId}/facts")
    @Nullable
    OrderFacts factsOf(@PathVariable String orderId);

    /** Whether an order waits for its payment, its parcel or its refund. */
    @GetExchange("/internal/buyers/{buyerId}/has-open-orders")
    boolean hasOpenOrders(@PathVariable long buyerId);

    /** Removes the buyer's names, addresses and phone numbers. Items and amounts stay. */
    @PostExchange("/internal/buyers/{buyerId}/erasure")
    void erasePersonalData(@PathVariable long buyerId);
}
