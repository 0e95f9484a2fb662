package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Deadlines;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sale sells only in its window. The services and MySQL all run in different zones; here the requests do too. */
class WindowTest {

    private final Shop shop = Shop.SHARED;

    @ParameterizedTest
    @ValueSource(strings = {"Z", "+08:00", "-11:30"})
    void nothingSellsBeforeTheStartOrAfterTheEnd(String offset) {
        OffsetDateTime now = OffsetDateTime.now(ZoneOffset.of(offset)).truncatedTo(ChronoUnit.SECONDS);
        Sale coming = between(now.plusMinutes(10), now.plusMinutes(20));
        Sale over = between(now.minusMinutes(20), now.minusMinutes(10));
        Sale open = between(now.minusMinutes(10), now.plusMinutes(10));

        // The second round sees the times as the other instance may read them back from MySQL.
        for (int round = 0; round < 2; round++) {
            Client buyer = shop.newBuyer();
            coming.buy(buyer).expectProblem(409, "not_started");
            over.buy(buyer).expectProblem(409, "ended");
            open.order(buyer);
            assertThat(coming.show().text("startsAt"))
                    .isEqualTo(now.plusMinutes(10).toInstant().toString());
            Stream.of(coming, over, open).forEach(sale -> shop.redis.commands().del(sale.key()));
        }
        assertThat(coming.settle().number("available")).isEqualTo(5);
        assertThat(over.settle().number("available")).isEqualTo(5);
    }

    @Test
    void aSaleOpensAndEndsOnTimeByItself() {
        Deadlines.keptBy(() -> {
            Iterator<Client> buyers = shop.buyers(1000).iterator();
            OffsetDateTime start =
                    OffsetDateTime.now(ZoneOffset.UTC).plusSeconds(2).truncatedTo(ChronoUnit.MILLIS);
            OffsetDateTime end = start.plusSeconds(3);
            Sale sale = Sale.withStock(1000, "startsAt", start.toString(), "endsAt", end.toString());
            Deadlines.stillBefore(start.toInstant());

            await().pollInterval(Duration.ofMillis(20)).until(() -> {
                Instant sent = Instant.now();
                Answer answer = sale.buy(buyers.next());
                Instant received = Instant.now();
                if (answer.accepted()) {
                    assertThat(received).isAfterOrEqualTo(start.toInstant());
                    assertThat(sent).isBefore(end.toInstant());
                    return false;
                }
                if (answer.text("code").equals("not_started")) {
                    assertThat(sent).isBefore(start.toInstant());
                    return false;
                }
                answer.expectProblem(409, "ended");
                assertThat(received).isAfterOrEqualTo(end.toInstant());
                return true;
            });

            assertThat(sale.settle().number("unpaid")).isPositive();
        });
    }

    @Test
    void theTimetableListsSalesByStartUntilTheyEnd() {
        OffsetDateTime start = OffsetDateTime.now(ZoneOffset.UTC).plusDays(3).truncatedTo(ChronoUnit.HOURS);
        Sale first = between(start, start.plusHours(1));
        Sale second = between(start.withOffsetSameInstant(ZoneOffset.ofHours(8)), start.plusHours(2));
        await().until(() -> salesAt(start).equals(List.of(first.id(), second.id())));

        first.close();
        await().until(() -> salesAt(start).equals(List.of(second.id())));

        shop.redis.wipe();
        await().until(() -> shop.redis.commands().exists(second.key(), "slots:{slots}:" + start.toInstant()) == 2);
        await().until(() -> salesAt(start).equals(List.of(second.id())));
    }

    @Test
    void theDemoHasAnOpenSaleAndComingSlots() {
        await().untilAsserted(() -> {
            var demo = shop.mysql.query("seckill", "SELECT id FROM sales WHERE demo_key IS NOT NULL");
            assertThat(demo.stream().map(id -> new Sale(id).show().text("state")))
                    .contains("open", "upcoming");
        });
    }

    private static Sale between(OffsetDateTime start, OffsetDateTime end) {
        return Sale.withStock(5, "startsAt", start.toString(), "endsAt", end.toString());
    }

    private List<String> salesAt(OffsetDateTime start) {
        return shop.anonymous()
                .get("/api/sales")
                .expect(200)
                .body()
                .path("slots")
                .valueStream()
                .filter(slot -> Instant.parse(slot.path("startsAt").asString()).equals(start.toInstant()))
                .flatMap(slot -> slot.path("sales").valueStream())
                .map(sale -> sale.path("id").asString())
                .toList();
    }
}
