package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Deadlines;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Answers are true. */
class AnswersTest {

    private final Shop shop = Shop.SHARED;
    private final Client winner = shop.newBuyer();
    private final Client stranger = shop.newBuyer();

    @Test
    void aWinnerIsNeverToldSoldOutWhileEverybodyElseIs() {
        Sale sale = Sale.withStock(1);
        String ticket = sale.buy(winner, "mine", null).expect(202).text("id");

        for (int i = 0; i < 10; i++) {
            Instance gateway = shop.gateway(i);
            sale.buy(stranger.via(gateway)).expectProblem(409, "sold_out");
            assertThat(sale.buy(winner.via(gateway), "mine", null).expect(202).text("id"))
                    .isEqualTo(ticket);
            assertThat(sale.buy(winner.via(gateway))
                            .expectProblem(409, "limit_reached")
                            .each("tickets", "id"))
                    .containsExactly(ticket);
        }
    }

    @Test
    void soldOutIsAnsweredWithoutRedis() {
        Sale sale = Sale.withStock(1);
        sale.order(winner);
        var buyers = shop.buyers(300);
        Deadlines.keptBy(() -> {
            Instant start = Instant.now();
            long before = scriptCalls();

            // One at a time, so that batching hides no call. Without the lease each would cost two.
            buyers.forEach(buyer -> sale.buy(buyer).expectProblem(409, "sold_out"));

            long calls = scriptCalls() - before;
            if (calls >= 300) {
                // The shop's background jobs run scripts too, and in a slow try they alone come to as many.
                Deadlines.stillBefore(start.plusSeconds(3));
            }
            assertThat(calls).isLessThan(300);
        });
    }

    @Test
    void aPurchaseGetsTheFirstAnswerThatFits() {
        Sale sale = Sale.withStock(3, "limitPerBuyer", 4);
        sale.buy(winner, 5).expectProblem(409, "limit_reached");
        sale.buy(winner, 4).expectProblem(409, "not_enough_stock");
        String ticket = sale.buy(winner, "three", Map.of("quantity", 3, "wait", false))
                .expect(202)
                .text("id");

        sale.buy(winner, "three", Map.of("quantity", 1)).expectProblem(422, "key_reused");
        assertThat(sale.buy(stranger, "three", null)
                        .expectProblem(409, "sold_out")
                        .body()
                        .has("tickets"))
                .isFalse();
        sale.buy(stranger, 5).expectProblem(409, "limit_reached");
        assertThat(sale.buy(winner, 1).expectProblem(409, "sold_out").each("tickets", "id"))
                .containsExactly(ticket);

        assertThat(sale.close().text("state")).isEqualTo("ended");
        sale.buy(stranger).expectProblem(409, "ended");
        sale.buy(winner, 5).expectProblem(409, "ended");
        assertThat(sale.buy(winner, "three", Map.of("quantity", 3)).expect(202).text("id"))
                .isEqualTo(ticket);
        sale.restock(1, "late").expectProblem(409, "ended");
    }

    @Test
    void aTicketBecomesAnOrderWithTheSalesTerms() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 2, "payWithinSeconds", 90, "stockMode", " Tokens ");
        Answer ticket = sale.buy(winner, "key", Map.of("quantity", 2)).expect(202);
        assertThat(ticket.text("status")).isEqualTo("reserved");
        assertThat(ticket.text("saleId")).isEqualTo(sale.id());
        assertThat(ticket.body().path("serials").toString()).isEqualTo("[1,2]");
        sale.settle();

        Answer repeat = sale.buy(winner, "key", Map.of("quantity", 2)).expect(202);
        assertThat(repeat.text("status")).isEqualTo("ordered");
        Answer order = winner.get("/api/orders/" + repeat.text("orderId")).expect(200);
        assertThat(order.text("status")).isEqualTo("unpaid");
        assertThat(order.number("totalCents")).isEqualTo(1980);
        assertThat(order.each("items", "name")).containsExactly(sale.show().text("name"));
        Instant created = Instant.parse(order.text("createdAt"));
        assertThat(created).isBetween(Instant.now().minusSeconds(600), Instant.now());
        assertThat(Instant.parse(order.text("payBy"))).isEqualTo(created.plusSeconds(90));
        stranger.get("/api/orders/" + order.text("id")).expectProblem(404, "not_found");
        assertThat(sale.ticketStatuses(stranger)).isEmpty();
    }

    @Test
    void listsComeInPagesNewestFirst() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 5);
        var newestFirst =
                IntStream.range(0, 5).mapToObj(_ -> sale.order(winner)).toList().reversed();

        assertThat(allPages(winner, "/api/sales/" + sale.id() + "/tickets?")).isEqualTo(newestFirst);
        assertThat(allPages(winner, "/api/orders?")).isEqualTo(newestFirst);
        assertThat(allPages(shop.admin(), "/api/admin/orders?status=Unpaid&saleId=" + sale.id() + "&"))
                .isEqualTo(newestFirst);
        assertThat(allPages(shop.admin(), "/api/admin/orders?status=paid&saleId=" + sale.id() + "&"))
                .isEmpty();
    }

    @Test
    void aRestockCountsOncePerKeyAndSellsAsSoonAsItReturns() {
        Sale sale = Sale.withStock(1);
        sale.order(winner);
        sale.buy(stranger).expectProblem(409, "sold_out");

        assertThat(sale.restock(2, "delivery").expect(200).number("total")).isEqualTo(3);
        sale.buy(stranger).expect(202);

        assertThat(sale.restock(2, "delivery").expect(200).number("total")).isEqualTo(3);
        sale.restock(5, "delivery").expectProblem(422, "key_reused");
        assertThat(sale.settle().number("available")).isEqualTo(1);
    }

    private static List<String> allPages(Client client, String path) {
        var ids = new ArrayList<String>();
        String cursor = "";
        do {
            Answer page = client.get(path + "limit=2&cursor=" + cursor).expect(200);
            ids.addAll(page.each("items", "id"));
            cursor = page.body().required("next").stringValue(null);
        } while (cursor != null);
        return ids;
    }

    private long scriptCalls() {
        return Long.parseLong(
                shop.redis.commands().info("commandstats").replaceFirst("(?s).*cmdstat_evalsha:calls=(\\d+).*", "$1"));
    }
}
