package dev.stampede.cart;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.WireName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A change to one line of a cart.
 *
 * @param id a second change with the same id does nothing
 * @param was the quantity that the buyer saw, if the change should be refused for any other
 */
record CartChange(
        Kind kind,
        long productId,
        int quantity,
        String id,
        @Nullable Integer was) {

    /** What to do with the line's quantity. */
    enum Kind implements WireName {
        ADD,
        SET
    }

    static CartChange add(long productId, int quantity, @Nullable String idempotencyKey) {
        return new CartChange(
                Kind.ADD, productId, quantity, Objects.requireNonNullElseGet(idempotencyKey, Ids::newTimeId), null);
    }

    /** A quantity of 0 removes the line. */
    static CartChange set(long productId, int quantity, @Nullable Integer was) {
        return new CartChange(Kind.SET, productId, quantity, Ids.newTimeId(), was);
    }
}
