package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.stampede.common.api.Ids;
import dev.stampede.common.redis.Redissons;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.seckill.rebuild.Rebuild;
import dev.stampede.seckill.rebuild.RebuildLock;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;

class RebuildTest {

    private static final long ALICE = 1;
    private static final long BOB = 2;

    private final SaleInRedis sale = new SaleInRedis(StockMode.TOKENS, 2, 1, SaleInRedis.NO_LEASE);
    private final Ticket alices = stored(Ids.newTimeId(), TicketStatus.ORDERED);

    @Test
    void aSaleSellsNothingUntilItsRebuildHasFinished() {
        assertThat(sale.buy(BOB).code()).isEqualTo("loading");
        Rebuild rebuild = sale.begin(0).orElseThrow();
        assertThat(sale.buy(BOB).code()).isEqualTo("loading");

        sale.complete(rebuild, alices);

        assertThat(sale.buy(BOB).ticket().serials()).containsExactly(2);
        assertThat(sale.buy(ALICE).code()).isEqualTo("limit_reached");
    }

    @Test
    void aRebuiltSaleWaitsForTheLeasesThatRedisForgot() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.finish(sale.row(), Duration.ofMinutes(10));
        assertThat(sale.buy(BOB).code()).isEqualTo("loading");
    }

    @Test
    void aLoaderThatWakesLateLeavesALoadedSaleAlone() {
        sale.load();
        assertThat(sale.begin(0)).isEmpty();
        assertThat(sale.begin(sale.live().epoch())).isEmpty();
    }

    @Test
    void anOvertakenRebuildInstallsNothing() {
        Rebuild paused = sale.begin(0).orElseThrow();
        Rebuild newer = sale.begin(0).orElseThrow();

        assertThat(paused.addSerials(sale.row())).isFalse();
        assertThat(paused.finish(sale.row(), Duration.ZERO)).isFalse();
        assertThat(sale.complete(newer, alices)).isTrue();
        assertThat(sale.complete(paused)).isFalse();

        assertThat(newer.epoch()).isGreaterThan(paused.epoch());
        assertThat(sale.live().available()).isEqualTo(1);
    }

    @Test
    void aRebuildWhoseWorkWasWipedDoesNotFinish() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.addTickets(List.of(alices));
        sale.wipe();
        assertThat(rebuild.finish(sale.row(), Duration.ZERO)).isFalse();
    }

    @Test
    void aStepThatIsSentTwiceCountsOnce() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.addTickets(List.of(alices));
        rebuild.addSerials(sale.row());

        sale.complete(rebuild, alices);

        assertThat(sale.live().available()).isEqualTo(1);
        sale.report(alices, Outcome.RELEASED, 0);
        assertThat(sale.buy(ALICE).code()).isEqualTo("accepted");
    }

    @Test
    void aCancellationDuringARebuildWaitsForItAndThenReturnsTheUnit() {
        Rebuild rebuild = sale.begin(0).orElseThrow();
        rebuild.addTickets(List.of(alices));
        assertThat(sale.report(alices, Outcome.RELEASED, rebuild.epoch())).isFalse();

        sale.complete(rebuild);

        assertThat(sale.report(alices, Outcome.RELEASED, rebuild.epoch())).isTrue();
        assertThat(sale.live().available()).isEqualTo(2);
    }

    @Test
    void aRedisThatIsBehindTheLedgerTakesNoOutcomeAndIsRebuiltPastIt() {
        sale.load(alices);
        long ledgerEpoch = sale.live().epoch() + Duration.ofDays(1).toMillis();

        assertThat(sale.report(alices, Outcome.RELEASED, ledgerEpoch)).isFalse();
        assertThat(sale.begin(ledgerEpoch).orElseThrow().epoch()).isGreaterThan(ledgerEpoch);
    }

    @Test
    void aRepairKeepsTheLineInItsOrderWithItsTicketsAndKeys() {
        var busy = new SaleInRedis(StockMode.COUNTER, 1, 1, SaleInRedis.NO_LEASE).load(alices);
        var waiting = LongStream.range(100, 1300).boxed().toList();
        Lists.partition(waiting, 400).forEach(busy::joinAll);
        var before = waiting.stream().map(busy::ticketsOf).toList();

        busy.repair(alices);

        assertThat(waiting.stream().map(busy::ticketsOf)).isEqualTo(before);
        assertThat(busy.decide(busy.purchase(100, "k", 1, true)).getFirst().ticket())
                .isEqualTo(before.getFirst().getFirst());
        assertThat(busy.join(BOB).ticket().position()).isEqualTo(1201);
        busy.report(alices, Outcome.RELEASED);
        busy.serveDue();
        assertThat(busy.ticketsOf(100)).extracting(Ticket::status).containsExactly(TicketStatus.RESERVED);
    }

    @Test
    void aBuyerWhomMySqlKnowsToBeServedLeavesARestoredLine() {
        sale.upcoming();
        sale.join(ALICE);

        sale.repair(alices);

        assertThat(sale.live().waiting()).isZero();
        assertThat(sale.ticketsOf(ALICE)).extracting(Ticket::id).containsExactly(alices.id());
    }

    @Test
    void ofTwoOrdersWithOneKeyTheLiveOneIsKept() {
        sale.load(stored("0".repeat(28), TicketStatus.RELEASED), alices);

        assertThat(sale.ticketsOf(ALICE)).extracting(Ticket::id).containsExactly(alices.id());
        sale.report(alices, Outcome.RELEASED);
        assertThat(sale.live().available()).isEqualTo(2);
    }

    @Test
    void aLockThatIsLostDuringTheWorkIsNoError() {
        var server = new DataRedisProperties();
        server.setHost("127.0.0.1");
        server.setPort(TestRedis.SHARED.port());
        server.setPassword(TestRedis.SHARED.password());
        server.setTimeout(Duration.ofSeconds(20));
        RedissonClient redisson = Redissons.connect(server, new DefaultSslBundleRegistry(), Duration.ofMinutes(1));
        var lost = new AtomicBoolean();
        try {
            new RebuildLock(redisson)
                    .runIfFree(sale.id, () -> lost.set(SaleInRedis.REDIS.delete(new SaleKeys(sale.id).rebuildLock())));
        } finally {
            redisson.shutdown();
        }
        assertThat(lost).isTrue();
    }

    private Ticket stored(String id, TicketStatus status) {
        return new Ticket(
                id, Long.toString(sale.id), Long.toString(ALICE), 1, status, null, id, List.of(1), "key", null);
    }
}
