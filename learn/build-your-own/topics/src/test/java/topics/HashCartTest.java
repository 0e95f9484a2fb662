package topics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HashCartTest extends OnRedis {

    private final HashCart cart = new HashCart(redis);

    @Test
    void eachProductIsAFieldOfOneHashWhichExpires() {
        assertThat(List.of(cart.add(key, 1, 2), cart.add(key, 2, 1), cart.add(key, 1, 3)))
                .containsExactly(2L, 1L, 5L);

        assertThat(cart.lines(key)).isEqualTo(Map.of(1L, 5, 2L, 1));
        assertThat(redis.opsForHash().get(key, "1")).isEqualTo("5");
        assertThat(redis.getExpire(key)).as("the seconds until the key expires").isPositive();
    }

    @Test
    void aLineAtZeroOrBelowIsRemoved() {
        cart.add(key, 1, 2);

        assertThat(cart.add(key, 1, -5)).isZero();
        assertThat(cart.lines(key)).isEmpty();
        assertThat(cart.add(key, 1, 1)).isEqualTo(1);
    }

    @Test
    void noClickOfManyTabsIsLost() {
        atOnce(500, _ -> cart.add(key, 1, 1));

        assertThat(cart.lines(key)).isEqualTo(Map.of(1L, 500));
    }

    @Test
    void aLineThatIsRemovedTakesNoOtherTabsUnitWithIt() {
        List<Long> seen = atOnce(500, _ -> {
            cart.add(key, 1, 1);
            long whileMine = cart.lines(key).getOrDefault(1L, 0);
            cart.add(key, 1, -1);
            return whileMine;
        });

        assertThat(seen).doesNotContain(0L);
        assertThat(cart.lines(key)).isEmpty();
    }
}
