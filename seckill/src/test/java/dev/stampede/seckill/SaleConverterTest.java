package dev.stampede.seckill;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.upgrade.SaleConverter;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ZSetOperations.TypedTuple;

/** The keys are written here as release fb0f9cf writes them. The upgrade test in e2e runs that release itself. */
class SaleConverterTest {
    private static final int ORDERED = 1100;
    private static final long RESERVED = 2001;
    private static final long LEFT = 2002;
    private static final long FIRST_IN_LINE = 2004;
    private static final long SECOND_IN_LINE = 2003;

    private final StringRedisTemplate redis = SaleInRedis.REDIS;
    private final SaleInRedis sale = new SaleInRedis(StockMode.COUNTER, ORDERED + 1, 1, SaleInRedis.NO_LEASE);
    private final String key = new SaleKeys(sale.id).sale();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void aConversionThatIsKilledAfterAnyStepIsFinishedByTheNext(int stepsBeforeTheKill) {
        writeOldSale();
        var killed = new SaleConverter(SaleInRedis.MASTERS);
        for (int step = 0; step < stepsBeforeTheKill; step++) {
            assertThat(killed.convertOneStep(sale.row())).isFalse();
        }
        assertThat(sale.buy(9999).code()).isEqualTo("loading");

        new SaleConverter(SaleInRedis.MASTERS).convert(sale.row());

        assertThat(sale.live())
                .extracting(LiveSale::available, LiveSale::queued, LiveSale::waiting)
                .containsExactly(0, 1, 2);
        assertThat(redis.opsForHash().size(key + ":tickets")).isEqualTo(ORDERED + 4);
        assertThat(redis.keys(key + ":*"))
                .map(name -> name.substring(key.length()))
                .containsExactlyInAnyOrder(":buyers", ":tickets", ":queued", ":line", ":waiting");
        assertThat(sale.decide(sale.purchase(7, "key of 7", 1, false))
                        .getFirst()
                        .ticket()
                        .orderId())
                .isEqualTo(idOf(7));
        assertThat(sale.buy(7).code()).isEqualTo("limit_reached");
        assertThat(sale.ticketsOf(LEFT)).extracting(Ticket::status).containsExactly(TicketStatus.LEFT);
        assertThat(sale.ticketsOf(SECOND_IN_LINE)).extracting(Ticket::position).containsExactly(2);

        assertThat(redis.opsForStream().size(sale.stream())).isEqualTo(1);
        assertThat(sale.store(idOf(RESERVED))).containsExactly(idOf(RESERVED));
        sale.keysById.put(idOf(7), "key of 7");
        sale.report(sale.ticketsOf(7).getFirst(), Outcome.RELEASED);
        sale.serveDue();
        assertThat(sale.ticketsOf(FIRST_IN_LINE)).extracting(Ticket::status).containsExactly(TicketStatus.RESERVED);
    }

    @Test
    void aSaleThatWasBeingRebuiltLosesItsOldKeysAndIsLeftToARebuild() {
        writeOldSale();
        redis.opsForHash().delete(key, "readyAt");

        new SaleConverter(SaleInRedis.MASTERS).convert(sale.row());

        assertThat(redis.keys(key + ":*")).isEmpty();
        assertThat(sale.load().live().available()).isEqualTo(ORDERED + 1);
    }

    private void writeOldSale() {
        Sale row = sale.row();
        var hashes = redis.<String, String>opsForHash();
        hashes.putAll(
                key,
                Map.of(
                        "terms",
                        Json.write(row.terms()),
                        "mode",
                        "counter",
                        "limit",
                        "1",
                        "seed",
                        row.seed(),
                        "epoch",
                        "1"));
        hashes.putAll(
                key,
                Map.of(
                        "lineOpensAt",
                        "0",
                        "startsAt",
                        "0",
                        "endsAt",
                        "" + row.endsAt().toEpochMilli(),
                        "leaseUntil",
                        "0",
                        "readyAt",
                        "0"));
        hashes.putAll(
                key,
                Map.of("total", "" + row.total(), "available", "0", "queued", "1", "changes", "9", "arrivals", "3"));
        var buyers = LongStream.concat(
                        LongStream.rangeClosed(1, ORDERED), LongStream.rangeClosed(RESERVED, FIRST_IN_LINE))
                .boxed()
                .toList();
        hashes.putAll(
                key + ":tickets",
                buyers.stream().collect(toMap(SaleConverterTest::idOf, SaleConverterTest::oldTicketOf)));
        hashes.putAll(
                key + ":held", buyers.stream().collect(toMap(String::valueOf, buyer -> buyer == LEFT ? "0" : "1")));
        hashes.putAll(
                key + ":requests",
                buyers.stream().collect(toMap(buyer -> buyer + ":key of " + buyer, SaleConverterTest::idOf)));
        hashes.putAll(
                key + ":statuses",
                buyers.stream().limit(ORDERED).collect(toMap(SaleConverterTest::idOf, _ -> "ordered")));
        hashes.put(key + ":statuses", idOf(LEFT), "left");
        redis.opsForZSet()
                .add(
                        key + ":by-buyer",
                        buyers.stream()
                                .map(buyer -> TypedTuple.of(buyer + ":" + idOf(buyer), 0.0))
                                .collect(toSet()));
        double place = Math.pow(2, 52);
        for (long buyer : List.of(FIRST_IN_LINE, SECOND_IN_LINE)) {
            redis.opsForZSet().add(key + ":line", idOf(buyer), ++place);
            hashes.put(key + ":waiting", "" + buyer, idOf(buyer));
        }
    }

    private static String oldTicketOf(long buyer) {
        return Json.write(Map.of(
                "id",
                idOf(buyer),
                "buyerId",
                "" + buyer,
                "key",
                "key of " + buyer,
                "quantity",
                1,
                "wait",
                buyer >= LEFT));
    }

    private static String idOf(long buyer) {
        return "%028x".formatted(buyer);
    }
}
