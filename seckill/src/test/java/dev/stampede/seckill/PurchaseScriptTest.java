package dev.stampede.seckill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.contracts.soldout.Holders;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        Purchase[] batch = {
            sale.purchase(ALICE, "a", 1, false),
            sale.purchase(ALICE, "a", 1, false),
            sale.purchase(ALICE, "b", 1, false),
            sale.purchase(BOB, "a", 1, false),
            sale.purchase(CAROL, "a", 1, false)
        };

        var first = sale.decide(batch);

        assertThat(first)
                .extracting(Result::code)
                .containsExactly("accepted", "accepted", "limit_reached", "accepted", "sold_out");
        assertThat(first.get(1).ticket())
                .isEqualTo(first.get(0).ticket())
                .isNotEqualTo(first.get(3).ticket());
        assertThat(sale.decide(batch)).isEqualTo(first);
        assertThat(sale.live().queued()).isEqualTo(2);
    }

    @Test
    void aBuyerIdTooLongForLuasNumbersStaysWhole() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE).load();
        assertThat(sale.buy(900_000_000_000_000_001L).code()).isEqualTo("accepted");
        assertThat(sale.buy(900_000_000_000_000_002L).code()).isEqualTo("accepted");
    }

    @Test
    void aFullBacklogRefusesNewPurchasesButStillAnswersRepeats() {
        var sale = new SaleInRedis(
                        StockMode.COUNTER, 10, 1, new PurchaseSettings(1, Duration.ofMillis(250), 0, 1_000_000))
                .load();

        var reply = sale.decide(
                sale.purchase(ALICE, "a", 1, false),
                sale.purchase(BOB, "b", 1, false),
                sale.purchase(ALICE, "a", 1, false));

        assertThat(reply).extracting(Result::code).containsExactly("accepted", "backlogged", "accepted");
        assertThat(sale.live().available()).isEqualTo(9);
    }

    @Test
    void aLeaseIsGrantedOnlyAtZeroStock() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, LONG_LEASE).load();
        sale.buy(ALICE);
        assertThat(sale.lease()).isEmpty();
        sale.buy(BOB);
        Holders holders = Holders.fromBytes(sale.lease().orElseThrow().holders());
        assertThat(Stream.of(ALICE, BOB, CAROL).filter(holders::mightInclude)).containsExactly(ALICE, BOB);
    }

    @Test
    void aFreedUnitIsNotSoldWhileALeaseRunsAndEndsItsRenewals() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, LONG_LEASE).load();
        Ticket ticket = sale.buy(ALICE).ticket();
        assertThat(sale.lease()).isPresent();

        sale.report(ticket, Outcome.RELEASED);

        assertThat(sale.buy(BOB).code()).isEqualTo("sold_out");
        assertThat(sale.lease()).isEmpty();
    }

    @Test
    void aFreedUnitSellsOnceTheLeaseHasRunOutHoweverOftenBuyersAsk() {
        var sale = new SaleInRedis(
                        StockMode.TOKENS, 1, 1, new PurchaseSettings(1_000_000, Duration.ofMillis(250), 100, 1_000_000))
                .load();
        Ticket ticket = sale.buy(ALICE).ticket();
        assertThat(sale.lease()).isPresent();

        sale.report(ticket, Outcome.RELEASED);

        await().pollInterval(Duration.ofMillis(5)).until(() -> sale.buy(BOB).ticket() != null);
        assertThat(sale.live().now()).isGreaterThanOrEqualTo(sale.live().frozenUntil());
    }

    /** Another connection may still lead to a master that has been replaced, and that lacks the latest winners. */
    @Test
    void aLeasesHoldersAreReadOnTheConnectionThatGrantedIt() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, LONG_LEASE).load();
        sale.buy(ALICE);
        var redis = TestRedis.SHARED.commands();
        redis.slowlogReset();
        redis.configSet("slowlog-log-slower-than", "0"); // So that it lists every command, with its connection.
        try {
            assertThat(sale.lease()).isPresent();
        } finally {
            redis.configSet("slowlog-log-slower-than", "10000");
        }

        var connectionsByCommand = new HashMap<Object, Object>();
        for (Object logged : redis.slowlogGet(128)) {
            List<?> entry = (List<?>) logged;
            connectionsByCommand.put(((List<?>) entry.get(3)).getFirst(), entry.get(4));
        }
        assertThat(connectionsByCommand.get("HSCAN")).isNotNull().isEqualTo(connectionsByCommand.get("EVALSHA"));
    }

    @Test
    void aLeaseDoesNotOutlastTheSale() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, LONG_LEASE).load();
        sale.endAt(Instant.ofEpochMilli(sale.live().now()).plusSeconds(60));
        sale.buy(ALICE);
        assertThat(sale.lease().orElseThrow().millis()).isBetween(1L, 60_000L);
    }

    @Test
    void tooManyHoldersGetNoLease() {
        var sale = new SaleInRedis(
                        StockMode.COUNTER, 2, 1, new PurchaseSettings(1_000_000, Duration.ofMinutes(10), 1, 1_000_000))
                .load();
        sale.buy(ALICE);
        sale.buy(BOB);
        assertThat(sale.lease()).isEmpty();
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
        Ticket held =
                sale.decide(sale.purchase(ALICE, "key", 1, false)).getFirst().ticket();
        var sameKey = new Ticket(
                Ids.newTimeId(), held.saleId(), held.buyerId(), 1, held.status(), null, null, null, "key", null);

        assertThat(sale.report(sameKey, Outcome.RELEASED)).isTrue();
        assertThat(sale.live().available()).isZero();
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
    void aBatchIsOneStreamEntryAndItsTicketsAreOrderedTogether() {
        var sale = new SaleInRedis(StockMode.COUNTER, 5, 1, SaleInRedis.NO_LEASE).load();
        var batch = sale.decide(sale.purchase(ALICE, "a", 1, false), sale.purchase(BOB, "b", 1, false));
        sale.buy(CAROL);
        sale.report(batch.getLast().ticket(), Outcome.RELEASED);

        assertThat(sale.store(batch.getFirst().ticket().id())).hasSize(2);

        assertThat(Stream.of(ALICE, BOB, CAROL)
                        .map(buyer -> sale.ticketsOf(buyer).getFirst().status()))
                .containsExactly(TicketStatus.ORDERED, TicketStatus.RELEASED, TicketStatus.RESERVED);
        assertThat(sale.live().queued()).isEqualTo(1);
    }

    @Test
    void keysWithSpacesColonsAndQuotesStayText() {
        var sale = new SaleInRedis(StockMode.TOKENS, 50, 50, SaleInRedis.NO_LEASE).load();
        var keys = List.of(" a  b ", "1:2", "\"\\/%s", "-", "0 0 ", "1e5");
        Function<String, Ticket> buy = key ->
                sale.decide(sale.purchase(ALICE, key, 2, false)).getFirst().ticket();
        List<Ticket> tickets = keys.stream().map(buy).toList();

        assertThat(sale.ticketsOf(ALICE)).isEqualTo(tickets.reversed()).doesNotHaveDuplicates();
        assertThat(keys.stream().map(buy)).isEqualTo(tickets);
    }

    @Test
    void aRuleSeesTheSaleAndTheClaimsAndItsRefusalTakesNoUnit() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE);
        sale.rules.add(
                (row, purchase) -> purchase.claims().path("registered_at").asLong()
                                > row.startsAt().getEpochSecond()
                        ? Optional.of(PurchaseResult.Refused.of(ErrorCode.NOT_INVITED))
                        : Optional.empty());
        Purchase[] batch = {registeredAt(sale, ALICE, 0), registeredAt(sale, BOB, 1)};
        assertThat(sale.decide(batch)).extracting(Result::code).containsOnly("loading");

        sale.load();

        assertThat(sale.decide(batch)).extracting(Result::code).containsExactly("accepted", "not_invited");
        assertThat(sale.live().available()).isEqualTo(1);
    }

    @Test
    void aWinnerWhomARuleNowRefusesStillGetsTheirTicketOnARepeat() {
        var sale = new SaleInRedis(StockMode.COUNTER, 5, 5, SaleInRedis.NO_LEASE).load();
        sale.decide(sale.purchase(ALICE, "won", 1, false));
        sale.rules.add((_, _) -> Optional.of(PurchaseResult.Refused.of(ErrorCode.BLOCKED)));

        var results = sale.decide(
                sale.purchase(ALICE, "new", 1, false),
                sale.purchase(ALICE, "won", 1, false),
                sale.purchase(ALICE, "won", 2, false));

        assertThat(results).extracting(Result::code).containsExactly("blocked", "accepted", "key_reused");
        assertThat(sale.live().available()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10})
    void aTicketWithAUuidForItsKeyTakesAtMost200Bytes(int ticketsPerBuyer) {
        int count = 12_000;
        var sale = new SaleInRedis(StockMode.COUNTER, count, ticketsPerBuyer, SaleInRedis.NO_LEASE).load();
        IntStream.range(0, count)
                .mapToObj(n -> sale.purchase(
                        100_000 + n / ticketsPerBuyer, UUID.randomUUID().toString(), 1, false))
                .gather(Gatherers.windowFixed(500))
                .forEach(batch -> sale.decide(batch.toArray(Purchase[]::new)));

        assertThat(sale.live().available()).isZero();
        assertThat(sale.bytes() / count).isLessThanOrEqualTo(200);
    }

    private static Purchase registeredAt(SaleInRedis sale, long buyer, long seconds) {
        String payload = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Json.write(Map.of("registered_at", seconds)).getBytes(UTF_8));
        return new Purchase(Ids.newTimeId(), sale.id, buyer, "key", 1, false, null, payload);
    }

    @Test
    void aBatchThatComesAfterItsDeadlineSellsNothing() {
        var sale = new SaleInRedis(StockMode.COUNTER, 2, 1, SaleInRedis.NO_LEASE).load();
        sale.deadline = 1;

        assertThat(sale.buy(ALICE).code()).isEqualTo("outcome_unknown");
        assertThat(sale.live().available()).isEqualTo(2);
    }
}
