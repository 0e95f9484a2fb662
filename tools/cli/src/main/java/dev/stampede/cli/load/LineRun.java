package dev.stampede.cli.load;

import static java.util.stream.Collectors.toSet;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.PurchaseRequests;
import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.draw.DrawCheck;
import dev.stampede.cli.draw.Seed;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Draw;
import dev.stampede.cli.shop.Order;
import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends one crowd, bots first, to a race and then to a line, and checks both. Runs once. */
final class LineRun {
    private final Shop shop;
    private final Plan plan;
    private final LinePlan linePlan;
    private final Terminal terminal;
    private final Settling settling;
    private final List<Buyer> buyers;
    private final Set<String> botIds;
    private final List<Audit> audits = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    LineRun(Shop shop, LinePlan linePlan, List<Buyer> buyers, Terminal terminal) {
        this.shop = shop;
        this.plan = linePlan.plan();
        this.linePlan = linePlan;
        this.terminal = terminal;
        this.settling = new Settling(shop, plan, terminal);
        this.buyers = buyers;
        this.botIds = buyers.stream().limit(linePlan.bots()).map(Buyer::id).collect(toSet());
    }

    LineReport run() throws InterruptedException {
        String productId = shop.offSaleProduct("Load test");
        LineReport.Round race = race(productId);
        Duration startsIn = linePlan.startsIn(Duration.ofMillis(race.crowdMillis()));
        LineReport.Line line = line(productId, startsIn);
        return LineReport.of(linePlan, race, line, audits, problems);
    }

    private LineReport.Round race(String productId) throws InterruptedException {
        String saleId = shop.openSale(productId, plan.stock(), plan.stockMode(), 1, Plan.SALE_LENGTH, plan.payWithin());
        terminal.note("The race: sending %,d buyers to sale %s at %s".formatted(buyers.size(), saleId, shop.url()));
        var receipts = new Receipts();
        Tally tally = sendCrowd(saleId, PurchaseRequests.toBuy(shop.url(), buyers, List.of(saleId)), receipts::add);
        List<Order> orders = awaitOrders(saleId);
        shop.closeSale(saleId);

        report(saleId, tally.unexpectedAnswers(Purchase.ACCEPTED, Purchase.SOLD_OUT));
        report(
                saleId,
                receipts.problemsWith(orders, plan.stock(), audits.getLast().total()));
        return LineReport.Round.of(saleId, tally, orders, botIds);
    }

    private LineReport.Line line(String productId, Duration startsIn) throws InterruptedException {
        Sale created =
                shop.openLine(productId, plan.stock(), plan.stockMode(), startsIn, Plan.SALE_LENGTH, plan.payWithin());
        String saleId = created.id();
        terminal.note(
                "The line: sending them to sale %s, which starts in %d s".formatted(saleId, startsIn.toSeconds()));
        var joins = new Joins();
        var receipts = new Receipts();
        Tally tally = sendCrowd(saleId, PurchaseRequests.toJoinLine(shop.url(), buyers, saleId), join -> {
            joins.add(join);
            receipts.add(join);
        });
        terminal.note("Waiting for the start and the orders");
        Sale started = settling.awaitSeed(created, startsIn);
        List<Order> orders = awaitOrders(saleId);
        DrawCheck draw = checkDraw(created, started, joins, orders);
        shop.closeSale(saleId);

        report(saleId, tally.unexpectedAnswers(Purchase.ACCEPTED));
        receipts.keepOnly(joins.served(orders));
        report(
                saleId,
                receipts.problemsWith(orders, plan.stock(), audits.getLast().total()));
        Long lastOrderMillis = orders.stream()
                .map(Order::createdAt)
                .max(Comparator.naturalOrder())
                .map(last -> Duration.between(created.startsAt(), last).toMillis())
                .orElse(null);
        return new LineReport.Line(
                LineReport.Round.of(saleId, tally, orders, botIds),
                startsIn.toSeconds(),
                joins.afterStart(),
                lastOrderMillis,
                draw);
    }

    /** Null if the shop kept the seed to itself. */
    private @Nullable DrawCheck checkDraw(Sale created, Sale started, Joins joins, List<Order> orders) {
        String seedText = started.seed();
        if (seedText == null) {
            report(created.id(), List.of("its start has passed, but it shows no seed"));
            return null;
        }
        var seed = new Seed(seedText);
        // A shop that picked its seed after seeing who joined would show a new hash to match.
        if (!seed.matches(created.seedHash())) {
            report(created.id(), List.of("its seed is not the one whose hash it showed when it was made"));
        }
        Draw draw = shop.draw(created.id());
        joins.resolveWith(draw);
        report(created.id(), joins.problemsWith(orders, seed, draw));
        return DrawCheck.of(started, seed, draw);
    }

    private Tally sendCrowd(String saleId, PurchaseRequests requests, Consumer<Purchase> onFinished) {
        var behaviour = new Crowd.Behaviour(plan.connections(), true, linePlan.bots());
        Tally tally = Crowd.send(requests, plan.schedule(), behaviour, terminal, onFinished)
                .tally();
        settling.failIfClosedEarly(tally, List.of(saleId));
        return tally;
    }

    private List<Order> awaitOrders(String saleId) throws InterruptedException {
        Audit audit = settling.await(saleId);
        audits.add(audit);
        problems.addAll(Settling.problemsWith(audit));
        return shop.orders(saleId);
    }

    private void report(String saleId, List<String> found) {
        found.forEach(problem -> problems.add("sale " + saleId + ": " + problem));
    }
}
