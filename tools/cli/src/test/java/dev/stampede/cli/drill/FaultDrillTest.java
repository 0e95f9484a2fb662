package dev.stampede.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The checker must be able to fail. */
class DrillResultTest {
    private static final Drill KILL = Drills.ALL.getFirst();
    private final BuyerHistory history = new BuyerHistory();
    private final Map<String, ShopRecords.Order> orders = new HashMap<>();
    private final Map<String, Long> kept = new HashMap<>();

    @Test
    void recordsThatMatchTheHistoryHold() {
        order("a", "alice", "PAID");
        order("b", "alice", "CANCELLED");
        kept.put("a", 100L);
        history.cancelled.add("b");

        assertThat(check(KILL, 1).breaches()).isEmpty();
    }

    @Test
    void unitsPastTheStockOrTheLimitAreOversold() {
        Stream.of("a", "b").forEach(id -> order(id, "alice", "UNPAID"));
        order("c", "bob", "UNPAID");

        assertThat(check(KILL, 0).oversold()).isEqualTo(2);
        assertThat(check(KILL, 0).breaches()).containsExactly("units were oversold");
    }

    @Test
    void aUnitThatIsNowhereIsLost() {
        assertThat(check(KILL, 1).breaches()).containsExactly("units were lost");
    }

    @Test
    void onlyATicketFromBeforeAWipeMayBeLostAndItIsCounted() {
        history.tickets.put("a", Instant.ofEpochSecond(2));
        assertThat(check(KILL, 2).breaches()).containsExactly("a 202 has no order");

        history.wipedAt = Instant.ofEpochSecond(1);
        assertThat(check(KILL, 2).breaches()).containsExactly("a 202 has no order");

        history.wipedAt = Instant.ofEpochSecond(3);
        assertThat(check(KILL, 2).breaches()).isEmpty();
        assertThat(check(KILL, 2).ordersMissing()).isEqualTo(1);
    }

    @Test
    void moneyMustBeKeptForPaidOrdersAndNoOthers() {
        order("a", "alice", "PAID");
        order("b", "bob", "EXPIRED");
        kept.putAll(Map.of("b", 100L, "no order at all", 100L));

        assertThat(check(KILL, 1).moneyUnmatched()).isEqualTo(3);
    }

    @Test
    void untrueAndSlowAnswersAreBreaches() {
        order("a", "alice", "UNPAID");
        history.tickets.clear();
        history.cancelled.add("a");
        history.answered(Duration.ofMillis(3001).toNanos());

        assertThat(check(KILL, 1).breaches())
                .containsExactly(
                        "a cancellation was undone",
                        "a request hung for over 3 s",
                        "an order's buyer was never told of it");
    }

    @Test
    void onlyABreachOfTimeAloneEarnsAnotherTry() {
        assertThat(check(KILL, 2).wasOnlySlow()).isFalse();

        history.answered(Duration.ofMillis(3001).toNanos());

        assertThat(check(KILL, 2).wasOnlySlow()).isTrue();
        assertThat(check(KILL, 1).wasOnlySlow()).as("a unit is lost too").isFalse();
    }

    @Test
    void aDrillThatAllowsNoFailureSaysWhichRepliesItGot() {
        Drill rollingRestart = Drills.ALL.stream()
                .filter(drill -> drill.name().equals("rolling-restart"))
                .findFirst()
                .orElseThrow();
        history.failed("503 unavailable");
        history.failed("503 unavailable");

        assertThat(check(rollingRestart, 2).breaches()).containsExactly("2 requests got 503 unavailable");
        assertThat(check(KILL, 2).breaches()).isEmpty();
    }

    private void order(String id, String buyer, String status) {
        history.tickets.put(id, Instant.EPOCH);
        orders.put(id, new ShopRecords.Order("1", buyer, status, 1, 100));
    }

    private DrillResult check(Drill drill, int available) {
        return DrillResult.of(
                drill, history, new ShopRecords(List.of(new ShopRecords.Sale("1", 2, 1, available)), orders, kept));
    }
}
