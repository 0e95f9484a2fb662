package dev.stampede.cli.grade;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.adapter.Replies;
import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.OrderWait;
import dev.stampede.cli.checker.StoredOrdersCheck;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a stage's script does things with. Every request is repeated until it has an answer, and goes into the history. */
final class StageRun {

    /** Buyers with a lower number are the scripts'. Those from here on come late, one at a time, for what is left. */
    static final int FIRST_LATE_BUYER = 100;

    private static final int BUYERS = 200;
    private static final int MOST_ROUNDS = 8;
    private static final Duration TIME_FOR_ROUNDS = Duration.ofSeconds(4);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
    private static final Duration LONGEST_WAIT_FOR_ORDERS = Duration.ofSeconds(40);

    final Target target;
    final History history = new History(Duration.ZERO);

    /** Null if the judge did not start the seckill. */
    final @Nullable Program program;

    /** A program on the plain contract may leave cancelling out. The course and an adapter's author have said that it is there. */
    final boolean mayLackRoutes;

    private final Map<String, Buyer> buyersById = new HashMap<>();
    private final List<WatchedSale> sales = new ArrayList<>();
    private final Map<String, Integer> lateWinnersBySale = new HashMap<>();
    private final String keyPrefix = UUID.randomUUID().toString().substring(0, 8) + "-";
    private final AtomicLong lastKey = new AtomicLong();
    private List<Buyer> buyers = List.of();
    private volatile @Nullable Exchange givenUp;

    StageRun(Target target, @Nullable Program program, boolean mayLackRoutes) {
        this.mayLackRoutes = mayLackRoutes;
        this.target = target;
        this.program = program;
        useNewBuyers();
    }

    /** So that what an earlier sale has left behind, such as the lock of a killed process, does not hide what this one shows. */
    void useNewBuyers() {
        buyers = target.newBuyers(BUYERS);
        buyers.forEach(buyer -> buyersById.put(buyer.id(), buyer));
    }

    WatchedSale openSale(int stock) {
        sales.add(target.openSale(stock));
        return sales.getLast();
    }

    List<WatchedSale> sales() {
        return sales;
    }

    /** A race is won by luck, so it is tried in several sales: as many as fit into a few seconds. */
    void inRounds(int stock, Consumer<WatchedSale> round) {
        Instant end = Instant.now().plus(TIME_FOR_ROUNDS);
        do {
            round.accept(openSale(stock));
        } while (sales.size() < MOST_ROUNDS && Instant.now().isBefore(end));
    }

    /** Runs {@code script} for 0 to {@code count - 1}, as many at a time as there are connections. */
    static void atOnce(int count, IntConsumer script) {
        IntStream.range(0, count)
                .boxed()
                .gather(Gatherers.mapConcurrent(Target.CONNECTIONS, number -> {
                    script.accept(number);
                    return number;
                }))
                .forEach(_ -> {});
    }

    /** A purchase with a new key, not yet sent. */
    Request purchase(WatchedSale sale, int buyerNumber) {
        return new Request(
                buyers.get(buyerNumber).id(), Action.BUY, sale.id(), "", 1, lastKey.incrementAndGet(), history.now());
    }

    Exchange buy(WatchedSale sale, int buyerNumber) {
        return send(purchase(sale, buyerNumber));
    }

    /** {@code action} is to cancel or to pay. */
    Exchange change(Action action, Order order) {
        return send(new Request(
                order.buyerId(), action, order.saleId(), order.id(), 0, lastKey.incrementAndGet(), history.now()));
    }

    Exchange send(Request request) {
        Instant giveUpAt = Instant.now().plus(LONGEST_SILENCE);
        for (int attempt = 1; ; attempt++) {
            Exchange exchange = sendOnce(request, attempt);
            if (!exchange.answer().putOff()) {
                return exchange;
            }
            if (Instant.now().isAfter(giveUpAt)) {
                givenUp = exchange;
                throw new Failure("no real answer for %d s, and last: %s"
                        .formatted(
                                LONGEST_SILENCE.toSeconds(), exchange.answer().cause()));
            }
            Waiting.pause(Math.min(1000, 50L * attempt * attempt));
        }
    }

    Exchange sendOnce(Request request, int attempt) {
        Buyer buyer = requireNonNull(buyersById.get(request.buyerId()));
        long sentAt = history.now();
        Reply reply = switch (request.action()) {
            case CANCEL -> target.cancel(buyer, request.saleId(), request.id());
            case PAY -> target.pay(buyer, request.saleId(), request.id());
            default -> target.buy(buyer, request.saleId(), keyPrefix + request.key());
        };
        var exchange = new Exchange(request, attempt, sentAt, history.now(), Answer.of(reply));
        history.add(exchange);
        if (reply.worthRepeating()) {
            history.addUnknownOutcome(buyer.id(), request.saleId());
        }
        return exchange;
    }

    /** Late buyers buy until one is refused. Says whether any has won. */
    boolean sellTheRest(WatchedSale sale) {
        int before = lateWinnersBySale.getOrDefault(sale.id(), 0);
        int winners = before;
        // One winner too many is enough to prove an oversell.
        while (winners <= sale.stock() && winners < BUYERS - FIRST_LATE_BUYER - 1) {
            Exchange late = buy(sale, FIRST_LATE_BUYER + winners);
            if (late.answer().is(Replies.SOLD_OUT) || late.answer().is(Replies.UNEXPECTED)) {
                break;
            }
            winners++;
        }
        lateWinnersBySale.put(sale.id(), winners);
        return winners > before;
    }

    /** Waits until every winner has an order, and checks the sales. */
    List<Finding> checkOrders() {
        return waitForOrders().run(_ -> false);
    }

    /** The same for sales that must end sold out. A unit may come back late, so late buyers keep asking for it. */
    List<Finding> sellOutAndCheck() {
        sales.forEach(this::sellTheRest);
        return waitForOrders().run(sale -> new StoredOrdersCheck(sale, history).hasUnitsLeft() && sellTheRest(sale));
    }

    /**
     * The script could not go on. That is the seckill's fault if it still runs, and never answers one request, or no
     * longer serves what it served before a kill. In any other case there is no verdict.
     */
    Outcome outcomeOf(Failure failure) {
        Exchange stuck = givenUp;
        if ((stuck == null && history.faults().isEmpty())
                || !Target.answers(target.url())
                || (program != null && !program.isRunning())) {
            throw failure;
        }
        List<Exchange> proof = stuck == null
                ? List.of()
                : history.where(it -> it.buyerId().equals(stuck.buyerId()) && it.isIn(stuck.saleId()));
        return outcome(List.of(Finding.of(Symptom.UNEXPECTED_ANSWER, proof, String.valueOf(failure.getMessage()))));
    }

    Outcome outcome(List<Finding> findings, Object... facts) {
        return Outcome.of(findings, history, facts);
    }

    private OrderWait waitForOrders() {
        Duration lag = target.adapter().lag();
        return new OrderWait(sales, history, lag, LONGEST_WAIT_FOR_ORDERS.plus(lag));
    }
}
