package dev.stampede.cli.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LineCheckTest {
    private static final List<String> BY_RANK = Stream.of("11", "12")
            .sorted(Comparator.comparingLong(new Seed(MadeUpRun.SEED)::rank))
            .toList();
    private static final String FIRST = BY_RANK.getFirst();
    private static final String SECOND = BY_RANK.getLast();

    private final MadeUpRun run = new MadeUpRun();

    LineCheckTest() {
        run.stock = 1;
    }

    @Test
    void beforeTheStartTheDrawDecidesAndNotTheArrival() {
        run.joins(100, SECOND, "b");
        run.joins(200, FIRST, "a");
        run.isServed(1100, FIRST, "a", true);
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aBetterRankMustNotBePassedOver() {
        run.joins(100, SECOND, "b");
        run.joins(200, FIRST, "a");
        run.isServed(1100, SECOND, "b", true);
        assertThat(run.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }

    @Test
    void afterTheStartBuyersAreServedAsTheyCame() {
        run.stock = 2;
        run.joins(2000, "alice", "a");
        run.joins(2100, "bob", "b");
        run.isServed(3000, "bob", "b", false);
        run.isServed(4000, "alice", "a", false);
        assertThat(run.breaches()).singleElement().satisfies(breach -> {
            assertThat(breach.promise()).isEqualTo(Promise.LINE_IS_FAIR);
            assertThat(run.history.where(breach.proof()))
                    .extracting(Exchange::buyerId)
                    .containsExactly("alice", "bob");
        });
    }

    @Test
    void twoJoinsThatOverlapMayBeServedInEitherOrder() {
        run.joins(2000, "alice", "a");
        run.joins(2005, "bob", "b");
        run.isServed(3000, "bob", "b", false);
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aBuyerMayBePassedOnlyAfterLeaving() {
        run.joins(2000, "alice", "a");
        run.joins(2100, "bob", "b");
        run.leaves(2500, "alice", "a");
        run.isServed(3000, "bob", "b", false);
        assertThat(run.breaches()).isEmpty();
        run.joins(2050, "carol", "c");
        run.leaves(3500, "carol", "c");
        assertThat(run.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }

    @Test
    void aNewcomerMustNotTakeAUnitThatTheLineNeeds() {
        run.joins(2000, "alice", "a");
        run.wins(3000, "bob", "b", "unpaid");
        assertThat(run.broken()).containsExactly(Promise.LINE_IS_FAIR);
    }

    @Test
    void aWaitingTicketMustStayInTheLineUnlessItsBuyerIsBlocked() {
        run.wins(1500, "bob", "b", "unpaid");
        run.joins(2000, "alice", "a");
        run.add(3000, run.about("alice", Action.LIST_TICKETS, ""), MadeUpRun.success("a", "waiting"));
        assertThat(run.breaches()).isEmpty();

        run.add(4000, run.about("alice", Action.LIST_TICKETS, ""), MadeUpRun.OK);
        assertThat(run.breaches()).extracting(Breach::what).containsExactly("sale 1: ticket a is gone from the line");

        run.admin(3500, Action.BLOCK, "alice");
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void nobodyWaitsWhileUnitsAreLeft() {
        run.joins(2000, "alice", "a");

        assertThat(run.breaches())
                .extracting(Breach::what)
                .containsExactly("sale 1: ticket a waits, though units are left");
    }
}
