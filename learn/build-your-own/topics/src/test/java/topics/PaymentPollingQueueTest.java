package topics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaymentPollingQueueTest extends OnRedis {

    private final PaymentPollingQueue queue = new PaymentPollingQueue(redis, key, Duration.ofSeconds(5));

    @Test
    void onlyDueOrdersAreClaimedAndTheOldestFirst() {
        queue.add("a", 2000);
        queue.add("b", 1000);
        queue.add("b", 1000);
        queue.add("c", 2500);
        queue.add("d", 9000);

        assertThat(queue.claim(3000, 2)).containsExactly("b", "a");
        assertThat(queue.claim(3000, 2)).containsExactly("c");
    }

    @Test
    void whatADeadPollerClaimedComesAgainUntilItIsRemoved() {
        queue.add("a", 1000);

        assertThat(queue.claim(1000, 10)).containsExactly("a");
        assertThat(queue.claim(5999, 10)).isEmpty();
        assertThat(queue.claim(6000, 10)).containsExactly("a");
        queue.remove("a");
        assertThat(queue.claim(60_000, 10)).isEmpty();
    }

    @Test
    void manyPollersShareTheOrdersOut() {
        IntStream.range(0, 200).forEach(order -> queue.add("order-" + order, order));

        assertThat(atOnce(100, _ -> queue.claim(1000, 2)).stream().flatMap(List::stream))
                .hasSize(200)
                .doesNotHaveDuplicates();
    }
}
