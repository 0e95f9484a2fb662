package dev.stampede.cli.grade;

import dev.stampede.cli.adapter.Replies;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The stages in which units come back. */
final class CancelStages {

    private static final int STOCK = 8;
    private static final int CANCELLED = 4;
    private static final int CLICKS = 8;
    private static final Duration PAY_WITHIN = Duration.ofSeconds(3);

    private CancelStages() {}

    /** Half of a sold-out sale's orders are cancelled, each many times at once, and again when its unit is sold anew. */
    static Outcome cancel(StageRun run) {
        if (!run.target.adapter().canCancel()) {
            return new Outcome.Skipped("no_cancel");
        }
        run.inRounds(STOCK, sale -> {
            StageRun.atOnce(STOCK, buyer -> run.buy(sale, buyer));
            // This buyer is refused now, and comes back after the cancellations.
            run.buy(sale, STOCK);
        });
        var findings = new ArrayList<>(run.sellOutAndCheck());
        if (!findings.isEmpty() || run.sales().getFirst().orders().isEmpty()) {
            return new Outcome.Skipped("cannot_sell");
        }
        Answer first = run.change(Action.CANCEL, run.sales().getFirst().orders().getFirst())
                .answer();
        if (run.mayLackRoutes && first.cause().matches("(404|405|501)\\b.*")) {
            return new Outcome.Skipped("no_route", first.cause());
        }
        var cancelled = new ArrayList<Order>();
        for (WatchedSale sale : run.sales()) {
            List<Order> orders = sale.orders().stream().limit(CANCELLED).toList();
            StageRun.atOnce(orders.size() * CLICKS, click -> run.change(Action.CANCEL, orders.get(click / CLICKS)));
            cancelled.addAll(orders);
            falseLimit(run, run.buy(sale, STOCK)).ifPresent(findings::add);
            run.sellTheRest(sale);
        }
        StageRun.atOnce(cancelled.size(), number -> run.change(Action.CANCEL, cancelled.get(number)));
        // The list may still show a cancelled order beside the new one, which would look like an oversell.
        Waiting.eventually(run.target.adapter().lag().plusSeconds(1), () -> noneIsListed(run.sales(), cancelled));
        findings.addAll(run.sellOutAndCheck());
        return run.outcome(findings, cancelled.size(), CLICKS + 1);
    }

    /** Of two winners, one pays. The other's unit must go to a later buyer. */
    static Outcome expiry(StageRun run) {
        if (!run.target.adapter().canExpire()) {
            return new Outcome.Skipped("no_expiry");
        }
        WatchedSale sale = run.target.openExpiringSale(2, PAY_WITHIN);
        Duration patience = PAY_WITHIN.plus(run.target.adapter().lag());
        List<Exchange> wins = List.of(run.buy(sale, 0), run.buy(sale, 1));
        if (!wins.stream().allMatch(Exchange::isAccepted)
                || !Waiting.eventually(patience, () -> listed(sale).size() == 2)) {
            return new Outcome.Skipped("cannot_sell");
        }
        Order paid = sale.orders().getFirst();
        Order unpaid = sale.orders().getLast();
        Exchange payment = run.change(Action.PAY, paid);
        Finding finding = null;
        if (!payment.succeeded()) {
            finding = Finding.of(
                    Symptom.UNEXPECTED_ANSWER,
                    List.of(payment),
                    payment.answer().cause());
        } else if (!Waiting.eventually(patience, () -> !listed(sale).contains(unpaid))) {
            finding =
                    Finding.of(Symptom.NEVER_EXPIRES, wins, unpaid.id(), PAY_WITHIN.toSeconds(), patience.toSeconds());
        } else if (!Waiting.eventually(patience, () -> run.buy(sale, 2).isAccepted())) {
            finding = Finding.of(
                    Symptom.BURNED,
                    List.of(run.history.exchanges().getLast()),
                    sale.stock(),
                    listed(sale).size());
        } else if (Waiting.eventually(Duration.ofSeconds(1), () -> !listed(sale).contains(paid))) {
            finding = Finding.of(Symptom.PAID_EXPIRED, List.of(payment), paid.id());
        }
        run.target.closeSale(sale);
        return run.outcome(finding == null ? List.of() : List.of(finding), PAY_WITHIN.toSeconds());
    }

    private static Optional<Finding> falseLimit(StageRun run, Exchange comeback) {
        List<Exchange> own = run.history.where(
                it -> it.isIn(comeback.saleId()) && it.buyerId().equals(comeback.buyerId()));
        boolean mayHaveWon =
                own.stream().anyMatch(it -> it.succeeded() || it.answer().putOff());
        return comeback.answer().is(Replies.LIMIT_REACHED) && !mayHaveWon
                ? Optional.of(Finding.of(Symptom.FALSE_LIMIT, own, comeback.buyerId()))
                : Optional.empty();
    }

    private static boolean noneIsListed(List<WatchedSale> sales, List<Order> orders) {
        return sales.stream().map(CancelStages::listed).toList().stream()
                .flatMap(List::stream)
                .noneMatch(orders::contains);
    }

    private static List<Order> listed(WatchedSale sale) {
        sale.refresh();
        return sale.orders();
    }
}
