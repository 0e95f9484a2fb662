package dev.stampede.cli.visitors;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.PUT;

import dev.stampede.cli.crowd.Payers;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** One person: opens the page, waits for the start, and clicks. A loser joins the line, and a winner gives an address and pays. */
final class Visitor {

    private static final int ORDER_POLL_MILLIS = 2000;
    private static final Duration PATIENCE_AFTER_A_WIPE = Duration.ofSeconds(10);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Map<String, String> ADDRESS = Map.of(
            "name",
            "Load test",
            "phone",
            "000 0000 0000",
            "country",
            "China",
            "region",
            "",
            "city",
            "Hangzhou",
            "street",
            "1 Demo Road");

    private final Visitors crowd;
    private final Buyer buyer;
    private final SalePage page;
    private final Outcomes outcomes;

    Visitor(Visitors crowd, Buyer buyer, SalePage page, Outcomes outcomes) {
        this.crowd = crowd;
        this.buyer = buyer;
        this.page = page;
        this.outcomes = outcomes;
    }

    /** Ends when the visitor has paid, or is in line. */
    CompletableFuture<Void> visit(Duration clickWithin) {
        // A little after the start at least, because the two clocks are compared in whole milliseconds.
        long dueAt = crowd.sale().startsAt() + between(2, (int) clickWithin.toMillis());
        // If the page is not open by then, the click waits for it, and that wait counts as the purchase's.
        return CompletableFuture.runAsync(page::open, crowd.background()).thenCompose(_ -> clickAt(dueAt, false));
    }

    /** A click has no thread of its own, because thousands of those would cost more than the shop's answers do. */
    private CompletableFuture<Void> clickAt(long dueAt, boolean wasRefused) {
        return crowd.pages()
                .after(Duration.ofMillis(dueAt - crowd.history().now()))
                .thenCompose(_ -> click(wasRefused || page.showsSoldOut()))
                .thenCompose(answer -> {
                    outcomes.purchaseMillis.add(crowd.history().now() - dueAt);
                    if (answer.is("sold_out") && !wasRefused) {
                        return clickAt(crowd.history().now() + between(1000, 5000), true);
                    }
                    if (answer.succeeded() && answer.showsUnitsOf(answer.id())) {
                        return CompletableFuture.runAsync(
                                () -> awaitOrderAndPay(answer.id(), dueAt), crowd.background());
                    }
                    return CompletableFuture.completedFuture(null);
                });
    }

    /** The button says "Join the line" once the page knows that the sale is sold out. */
    private CompletableFuture<Answer> click(boolean joins) {
        page.noteClick();
        return crowd.clientOf(buyer, crowd.pages()).purchaseAsync(crowd.sale().id(), joins);
    }

    private void awaitOrderAndPay(String orderId, long clickedAt) {
        // A Redis that is wiped loses the tickets that are not yet stored, as the promises say.
        if (!page.awaitOrder(PATIENCE_AFTER_A_WIPE)
                && crowd.history().wasWipedSince(clickedAt)
                && page.send(crowd.payments(), GET, "/api/orders/" + orderId, null)
                                .status()
                        == 404) {
            return;
        }
        String failure = page.awaitOrder(PATIENCE) ? pay(orderId) : "the page never heard of the order";
        outcomes.paymentFailures.put(orderId, failure);
    }

    /** Gives why the winner could not pay, or "". */
    private String pay(String orderId) {
        String order = "/api/orders/" + orderId;
        read(order);
        read("/api/auth/demo");
        read("/api/orders/last-address");
        Waiting.pause(between(1000, 3000));
        Reply address = page.send(crowd.payments(), PUT, order + "/address", ADDRESS);
        if (!address.succeeded()) {
            return "giving the address gave " + address.describe();
        }
        String failure = Payers.pay(crowd.clientOf(buyer, crowd.payments()), orderId);
        return failure.isEmpty() ? awaitPaid(order) : failure;
    }

    private String awaitPaid(String order) {
        long giveUpAt = crowd.history().now() + PATIENCE.toMillis();
        do {
            if (crowd.history().now() > giveUpAt) {
                return "the page never showed the payment";
            }
            Waiting.pause(ORDER_POLL_MILLIS);
        } while (read(order).path("status").asString("unpaid").equals("unpaid"));
        outcomes.lastPaidAt.accumulateAndGet(crowd.history().now(), Math::max);
        return "";
    }

    private JsonNode read(String path) {
        return page.send(crowd.payments(), GET, path, null).body();
    }

    private static int between(int leastMillis, int mostMillis) {
        return ThreadLocalRandom.current().nextInt(leastMillis, mostMillis);
    }

    /** What all visitors have met with. */
    static final class Outcomes {
        final Queue<Long> purchaseMillis = new ConcurrentLinkedQueue<>();
        final Map<String, String> paymentFailures = new ConcurrentHashMap<>();
        final AtomicLong lastPaidAt = new AtomicLong();
    }
}
