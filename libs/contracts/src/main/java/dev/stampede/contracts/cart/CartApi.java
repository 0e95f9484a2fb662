package dev.stampede.contracts.cart;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** A checkout reads a buyer's cart, and then takes what was bought out of it. */
@ServedBy("cart")
public interface CartApi {

    /** By product id. */
    @GetExchange("/internal/carts/{buyerId}")
    List<CartLine> lines(@PathVariable long buyerId);

    @PostExchange("/internal/carts/{buyerId}/removals")
    void removeBought(@PathVariable long buyerId, @RequestBody Removal removal);
}
