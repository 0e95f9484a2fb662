package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.seckill.line.Draws;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineTest {

    private static final long ALICE = 1;
    private static final long BOB = 2;
    private static final long CAROL = 3;

    @Test
    void rankAndHashAreWhatAnybodyCanWorkOutWithOpenssl() {
        // printf 42 | openssl dgst -sha256 -hmac seed; printf seed | openssl dgst -sha256
        assertThat(new Seed("seed").rankOf(42)).isEqualTo(0x3ee9e59382d5dL);
        assertThat(new Seed("seed").hash())
                .isEqualTo("19b25856e1c150ca834cffc8b59b23adbd0ec0389e58eb22b3b64768098d002b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "second", "third"})
    void theEarliestTenthOfTenThousandWinsATenth(String seed) {
        var sale = new SaleInRedis(StockMode.COUNTER, 1000, 1, SaleInRedis.NO_LEASE);
        sale.seed = new Seed(seed);
        sale.upcoming();
        List<Long> buyers = LongStream.rangeClosed(1, 10_000).boxed().toList();
        for (List<Long> batch : Lists.partition(buyers, 250)) {
            sale.joinAll(batch);
        }
        assertThat(sale.serve()).isEmpty();

        sale.start();

        assertThat(sale.serve()).hasSize(10).containsOnly(100);
        var byRank = buyers.stream()
                .sorted(Comparator.comparingLong(sale.seed::rankOf))
                .map(String::valueOf)
                .toList();
        assertThat(served(sale)).isEqualTo(byRank.subList(0, 1000));
        assertThat(sale.draw().waiting()).isEqualTo(byRank.subList(1000, 10_000));
        // The count is hypergeometric, with a mean of 100 and a standard deviation of 9.
        assertThat(served(sale).stream()
                        .filter(buyer -> Long.parseLong(buyer) <= 1000)
                        .count())
                .isBetween(73L, 127L);
    }

    @Test
    void leavingAndRejoiningBeforeTheStartKeepsTheRankAndAfterItDoesNot() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).upcoming();
        var byRank = LongStream.rangeClosed(1, 20)
                .boxed()
                .sorted(Comparator.comparingLong(sale.seed::rankOf))
                .toList();
        long fifth = byRank.get(4);
        LongStream.rangeClosed(1, 20).forEach(sale::join);
        Ticket first = sale.ticketsOf(fifth).getFirst();
        assertThat(first.position()).isNull();

        assertThat(sale.leave(fifth, first.id())).isTrue();
        Ticket second = sale.join(fifth).ticket();
        sale.start();

        assertThat(sale.ticketsOf(fifth))
                .filteredOn(Ticket::id, second.id())
                .extracting(Ticket::position)
                .containsExactly(5);
        sale.leave(fifth, second.id());
        assertThat(sale.join(fifth).ticket().position()).isEqualTo(20);
    }

    @Test
    void theDrawPassesOverBlockedBuyersAndServesTheRestByRank() {
        var sale = new SaleInRedis(StockMode.COUNTER, 150, 1, SaleInRedis.NO_LEASE).upcoming();
        List<Long> byRank = LongStream.rangeClosed(1, 250)
                .boxed()
                .sorted(Comparator.comparingLong(sale.seed::rankOf))
                .toList();
        sale.joinAll(byRank);
        var blocked = Set.of(byRank.get(0), byRank.get(99), byRank.get(120));
        sale.blocked.replace(new BlockList(1, blocked, Map.of()));

        sale.start();
        sale.serve();

        List<String> honest = byRank.stream()
                .filter(buyer -> !blocked.contains(buyer))
                .map(String::valueOf)
                .toList();
        assertThat(served(sale)).isEqualTo(honest.subList(0, 150));
        assertThat(sale.draw().waiting()).isEqualTo(honest.subList(150, 247));
        assertThat(blocked).allMatch(buyer -> sale.ticketsOf(buyer).getFirst().status() == TicketStatus.LEFT);
    }

    @Test
    void aBlockedBuyerCannotJoinAndTheRestOfTheBatchCan() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).upcoming();
        sale.blocked.replace(new BlockList(1, Set.of(ALICE), Map.of()));

        assertThat(sale.decide(sale.purchase(ALICE, "k", 1, true), sale.purchase(BOB, "k", 1, true)))
                .extracting(Result::code)
                .containsExactly("blocked", "accepted");
        assertThat(sale.live().waiting()).isEqualTo(1);
    }

    @Test
    void nobodyIsServedUntilItIsKnownWhoIsBlocked() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).upcoming();
        sale.blocked.replace(BlockList.UNKNOWN);
        sale.join(ALICE);
        sale.start();
        assertThat(sale.serve()).isEmpty();

        sale.blocked.replace(new BlockList(0, Set.of(), Map.of()));

        assertThat(sale.serve()).containsExactly(1);
    }

    @Test
    void anEditThatFoundTheLineEmptyKeepsItSoUntilTheNewTermsAreInRedis() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).load();
        assertThat(sale.pauseJoinsIfEmpty().waiting()).isZero();
        assertThat(sale.buy(ALICE).code()).isEqualTo("accepted");
        assertThat(sale.join(BOB).code()).isEqualTo("loading");

        sale.amend(Json.read(Json.write(sale.row()).replace("\"version\":0", "\"version\":1"), Sale.class));
        assertThat(sale.join(BOB).code()).isEqualTo("accepted");

        assertThat(sale.pauseJoinsIfEmpty().waiting()).isEqualTo(1);
        assertThat(sale.join(CAROL).code()).isEqualTo("accepted");
    }

    @Test
    void aNewcomerGetsOnlyTheUnitsThatTheLineDoesNotNeed() {
        var sale = new SaleInRedis(StockMode.COUNTER, 251, 1, SaleInRedis.NO_LEASE).upcoming();
        sale.joinAll(LongStream.range(100, 350).boxed().toList());
        sale.start();

        assertThat(sale.buy(ALICE).ticket().status()).isEqualTo(TicketStatus.RESERVED);
        assertThat(sale.buy(CAROL).code()).isEqualTo("sold_out");
        assertThat(sale.join(BOB).ticket().position()).isEqualTo(251);

        sale.restock(1);
        assertThat(sale.buy(CAROL).code()).isEqualTo("sold_out");
        sale.serve();
        assertThat(sale.draw().served()).hasSize(251).endsWith(new Draws.Served("2", false));
    }

    @Test
    void theJobFindsEveryWayThatAUnitComesBack() {
        var sale = new SaleInRedis(StockMode.TOKENS, 1, 1, SaleInRedis.NO_LEASE).load();
        Ticket alices = sale.buy(ALICE).ticket();
        sale.join(BOB);
        sale.join(CAROL);

        sale.report(alices, Outcome.RELEASED);
        sale.serveDue();
        assertThat(sale.ticketsOf(BOB).getFirst().serials()).containsExactly(1);
        assertThat(sale.ticketsOf(CAROL).getFirst().position()).isEqualTo(1);

        sale.restock(1);
        sale.serveDue();
        assertThat(sale.ticketsOf(CAROL).getFirst().serials()).containsExactly(2);
        assertThat(SaleInRedis.REDIS.opsForZSet().score(SaleKeys.dueLines(Partitions.of(sale.id)), "" + sale.id))
                .isNull();
    }

    @Test
    void atTheEndTheRestHaveMissedAndAFreedUnitServesNobody() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).load();
        Ticket alices = sale.buy(ALICE).ticket();
        sale.join(BOB);

        sale.endAt(Instant.EPOCH.plusSeconds(1));
        sale.report(alices, Outcome.RELEASED);

        assertThat(sale.serve()).isEmpty();
        assertThat(sale.ticketsOf(BOB)).extracting(Ticket::status).containsExactly(TicketStatus.MISSED);
    }

    @Test
    void theLineIsBoundedAndHasEachBuyerOnce() {
        var sale = new SaleInRedis(StockMode.COUNTER, 5, 3, new PurchaseSettings(1000, Duration.ofMillis(250), 0, 2))
                .upcoming();
        Ticket alices = sale.join(ALICE).ticket();

        assertThat(sale.join(ALICE).tickets()).containsExactly(alices);
        assertThat(sale.leave(BOB, alices.id())).isFalse();
        assertThat(sale.join(BOB).code()).isEqualTo("accepted");
        assertThat(sale.join(CAROL).code()).isEqualTo("line_full");
    }

    @Test
    void aLeaseHoldsBackBothTheNewsOfJoiningAndTheUnitAndIsNotRenewed() {
        var sale = new SaleInRedis(
                        StockMode.COUNTER, 1, 1, new PurchaseSettings(1_000_000, Duration.ofMinutes(10), 100, 10))
                .load();
        sale.buy(ALICE);
        assertThat(sale.lease()).isPresent();

        assertThat(sale.join(BOB).delayMillis())
                .isGreaterThan(Duration.ofMinutes(5).toMillis());
        // As if the buyer had joined this very moment, however slow the test is.
        SaleInRedis.REDIS.opsForHash().increment(new SaleKeys(sale.id).sale(), "joinedAt", 600_000);
        assertThat(sale.lease()).isEmpty();
        sale.restock(1);
        assertThat(sale.serve()).isEmpty();
    }

    @Test
    void aBuyerWhoKeepsJoiningAndLeavingNeitherStopsTheLeaseNorFillsRedis() {
        var sale = new SaleInRedis(StockMode.COUNTER, 1, 2, new PurchaseSettings(1000, Duration.ofMillis(250), 100, 10))
                .load();
        Ticket live = sale.buy(ALICE).ticket();

        for (int i = 0; i < 300; i++) {
            Result joined = sale.join(ALICE);
            assertThat(joined.delayMillis()).isZero();
            assertThat(sale.lease()).isPresent();
            assertThat(sale.leave(ALICE, joined.ticket().id())).isTrue();
        }

        List<Ticket> kept = sale.ticketsOf(ALICE);
        assertThat(kept).hasSizeBetween(21, 42).endsWith(live);
        assertThat(SaleInRedis.REDIS.opsForHash().size(new SaleKeys(sale.id).sale() + ":tickets"))
                .isEqualTo(kept.size());
    }

    private static List<String> served(SaleInRedis sale) {
        return sale.draw().served().stream().map(Draws.Served::buyerId).toList();
    }
}
