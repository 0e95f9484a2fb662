package dev.stampede.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** After a checkout, the order service has the cart remove what was bought. */
class RemovalTest extends RunningCart {

    @Test
    void whatWasAddedDuringACheckoutStays() {
        add(1, 2).expect(200);
        add(2, 2).expect(200);
        List<CartLine> bought = lines();
        add(2, 1).expect(200);
        add(3, 1).expect(200);

        removeBought(1, bought);

        assertThat(lines()).containsExactly(new CartLine(2, 1), new CartLine(3, 1));
    }

    @Test
    void aLineThatShrankOrLeftDuringACheckoutNeverGoesNegative() {
        add(1, 5).expect(200);
        add(2, 5).expect(200);
        List<CartLine> bought = lines();
        set(1, 2).expect(200);
        remove(2).expect(200);

        removeBought(1, bought);

        assertThat(lines()).isEmpty();
    }

    @Test
    void aRepeatedOrLateRemovalTakesNothingMore() {
        add(1, 10).expect(200);
        var one = List.of(new CartLine(1, 1));

        removeBought(1, one);
        removeBought(1, one);
        removeBought(2, one);
        removeBought(1, one);

        assertThat(lines()).containsExactly(new CartLine(1, 8));
    }

    @Test
    void everythingThatARemovalLeavesInRedisStillExpires() {
        add(1, 2).expect(200);

        removeBought(1, List.of(new CartLine(1, 1)));

        assertThat(secondsToLive(1)).isPositive();
        assertThat(redis().ttl(cartKey + ":checkout")).isPositive();
    }

    private void removeBought(long checkout, List<CartLine> bought) {
        ORDER_SERVICE
                .post(forBuyer("/internal/carts/{buyerId}/removals"), new Removal(checkout, bought))
                .expect(200);
    }
}
