package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.common.handover.OrderStreams;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.purchase.TicketStatus;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PurchaseScriptTest {

    private static final long ALICE = 1;
    private static final long BOB = 2;
    private static final long CAROL = 3;

    /** So long that no test sees it run out by accident. */
    private static final PurchaseSettings LONG_LEASE =
            new PurchaseSettings(1_000_000, Duration.ofMinutes(10), 100, 1_000_000);

    @Test
    void aBatchIsDecidedInOrderAndRunningItTwiceChangesNothing() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE).load();
        Attempt[] batch = {
            Attempt.of(ALICE, "a", 1, false),
            Attempt.of(ALICE, "a", 1, false),
            Attempt.of(ALICE, "b", 1, false),
            Attempt.of(BOB, "a", 1, false),
            Attempt.of(CAROL, "a", 1, false)
        };

        var first = sale.decide(batch).orElseThrow().decisions();

        assertThat(first)
                .extracting(Decision::verdict)
                .containsExactly(
                        Verdict.ACCEPTED, Verdict.ACCEPTED, Verdict.LIMIT_REACHED, Verdict.ACCEPTED, Verdict.SOLD_OUT);
        assertThat(first.get(1).ticket())
                .isEqualTo(first.get(0).ticket())
                .isNotEqualTo(first.get(3).ticket());
        assertThat(sale.decide(batch).orElseThrow().decisions()).isEqualTo(first);
        assertThat(sale.live().queued()).isEqualTo(2);
    }

    @Test
    void aBuyerIdTooLongForLuasNumbersStaysWhole() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE).load();
        assertThat(sale.buy(900_000_000_000_000_001L).verdict()).isEqualTo(Verdict.ACCEPTED);
        assertThat(sale.buy(900_000_000_000_000_002L).verdict()).isEqualTo(Verdict.ACCEPTED);
    }

    @Test
    void aFullBacklogRefusesNewPurchasesButStillAnswersRepeats() {
        var sale = new SaleInRedis(
                        StockMode.COUNTER, 10, 1, new PurchaseSettings(1, Duration.ofMillis(250), 0, 1_000_000))
                .load();
        SaleInRedis.REDIS.delete(OrderStreams.key(OrderStreams.partitionOf(sale.id)));

        var reply = sale.decide(
                Attempt.of(ALICE, "a", 1, false), Attempt.of(BOB, "b", 1, false), Attempt.of(ALICE, "a", 1, false));

        assertThat(reply.orElseThrow().decisions())
                .extracting(Decision::verdict)
                .containsExactly(Verdict.ACCEPTED, Verdict.BACKLOGGED, Verdict.ACCEPTED);
        assertThat(sale.live().available()).isEqualTo(9);
    }

    @Test
    void aLeaseIsGrantedOnlyAtZeroStock() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, LONG_LEASE).load();
        sale.buy(ALICE);
        assertThat(sale.attempt(ALICE).lease()).isNull();
        sale.buy(BOB);
        assertThat(sale.attempt(CAROL).lease().holders()).isEqualTo(2);
    }

    @Test
    void aFreedUnitIsNotSoldWhileALeaseRunsAndEndsItsRenewals() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, LONG_LEASE).load();
        Ticket ticket = sale.buy(ALICE).ticket();
        assertThat(sale.attempt(BOB).lease()).isNotNull();

        sale.report(ticket, Outcome.RELEASED);

        var reply = sale.attempt(BOB);
        assertThat(reply.decisions().getFirst().verdict()).isEqualTo(Verdict.SOLD_OUT);
        assertThat(reply.lease()).isNull();
    }

    @Test
    void aFreedUnitSellsOnceTheLeaseHasRunOutHoweverOftenBuyersAsk() {
        var sale = new SaleInRedis(
                        StockMode.TOKENS, 1, 1, new PurchaseSettings(1_000_000, Duration.ofMillis(250), 100, 1_000_000))
                .load();
        Ticket ticket = sale.buy(ALICE).ticket();
        assertThat(sale.attempt(BOB).lease()).isNotNull();

        sale.report(ticket, Outcome.RELEASED);

        await().pollInterval(Duration.ofMillis(5)).until(() -> sale.buy(BOB).verdict() == Verdict.ACCEPTED);
        assertThat(sale.live().now()).isGreaterThanOrEqualTo(sale.live().frozenUntil());
    }

    @Test
    void aLeaseDoesNotOutlastTheSale() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, LONG_LEASE).load();
        sale.endAt(Instant.ofEpochMilli(sale.live().now()).plusSeconds(60));
        sale.buy(ALICE);
        assertThat(sale.attempt(BOB).lease().millis()).isBetween(1L, 60_000L);
    }

    @Test
    void tooManyHoldersGetNoLease() {
        var sale = new SaleInRedis(
                        StockMode.COUNTER, 2, 1, new PurchaseSettings(1_000_000, Duration.ofMinutes(10), 1, 1_000_000))
                .load();
        sale.buy(ALICE);
        sale.buy(BOB);
        assertThat(sale.attempt(CAROL).lease()).isNull();
    }

    @Test
    void aLimitRejectionReturnsTheUnitAndALedgerRejectionDoesNot() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE).load();
        Ticket overLimit = sale.buy(ALICE).ticket();
        Ticket overStock = sale.buy(BOB).ticket();

        for (int delivery = 0; delivery < 2; delivery++) {
            sale.report(overLimit, Outcome.OVER_LIMIT);
            sale.report(overStock, Outcome.OVER_STOCK);
        }

        assertThat(sale.live().available()).isEqualTo(1);
        assertThat(sale.live().queued()).isZero();
        assertThat(sale.ticketsOf(BOB)).extracting(Ticket::status).containsExactly(TicketStatus.FAILED);
    }

    @Test
    void aTicketThatRedisDoesNotHoldReturnsNothing() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).load();
        assertThat(sale.report(Ids.newTimeId(), Outcome.RELEASED, 0)).isTrue();
        assertThat(sale.live().available()).isEqualTo(1);
    }

    @Test
    void aRestockOfMoreTokensThanOneStepAddsThemAll() {
        var sale = new SaleInRedis(StockMode.TOKENS, 12_000, 1, SaleInRedis.NO_LEASE).load();
        sale.restock(12_001);
        assertThat(SaleInRedis.REDIS.opsForList().range(new SaleKeys(sale.id).sale() + ":tokens", 0, -1))
                .isEqualTo(IntStream.rangeClosed(1, 24_001)
                        .mapToObj(Integer::toString)
                        .toList());
    }

    @Test
    void aBatchThatComesAfterItsDeadlineSellsNothing() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE).load();
        sale.deadline = 1;

        assertThat(sale.buy(ALICE).verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(sale.live().available()).isEqualTo(2);
    }
}
