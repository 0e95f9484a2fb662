package dev.stampede.cli.soak.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.draw.Seed;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LineCheckTest {
    private static final List<String> BY_RANK = Stream.of("11", "12")
            .sorted(Comparator.comparingLong(new Seed(MadeUpSoak.SEED)::rank))
            .toList();
    private static final String FIRST = BY_RANK.getFirst();
    private static final String SECOND = BY_RANK.getLast();

    private final MadeUpSoak soak = new MadeUpSoak();

    @Test
    void beforeTheStartTheDrawDecidesAndNotTheArrival() {
        soak.joins(100, SECOND, "b");
        soak.joins(200, FIRST, "a");
        soak.isServed(1100, FIRST, "a", true);
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void aBetterRankMustNotBePassedOver() {
        soak.joins(100, SECOND, "b");
        soak.joins(200, FIRST, "a");
        soak.isServed(1100, SECOND, "b", true);
        assertThat(soak.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }

    @Test
    void afterTheStartBuyersAreServedAsTheyCame() {
        soak.joins(2000, "alice", "a");
        soak.joins(2100, "bob", "b");
        soak.isServed(3000, "bob", "b", false);
        soak.isServed(4000, "alice", "a", false);
        assertThat(soak.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.LINE_IS_FAIR);
            assertThat(breach.buyerIds()).containsExactly("alice", "bob");
        });
    }

    @Test
    void twoJoinsThatOverlapMayBeServedInEitherOrder() {
        soak.joins(2000, "alice", "a");
        soak.joins(2005, "bob", "b");
        soak.isServed(3000, "bob", "b", false);
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void aBuyerMayBePassedOnlyAfterLeaving() {
        soak.joins(2000, "alice", "a");
        soak.joins(2100, "bob", "b");
        soak.leaves(2500, "alice", "a");
        soak.isServed(3000, "bob", "b", false);
        assertThat(soak.breaches()).isEmpty();
        soak.joins(2050, "carol", "c");
        soak.leaves(3500, "carol", "c");
        assertThat(soak.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }

    @Test
    void aNewcomerMustNotTakeAUnitThatTheLineNeeds() {
        soak.joins(2000, "alice", "a");
        soak.wins(3000, "bob", "b", "UNPAID");
        assertThat(soak.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }

    @Test
    void aWaitingTicketMustStayInTheLine() {
        soak.joins(2000, "alice", "a");
        soak.waiting.clear();
        assertThat(soak.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }
}
