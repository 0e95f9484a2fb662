package dev.stampede.cli.load;

import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Order;
import dev.stampede.cli.shop.Payment;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.shop.Transaction;
import dev.stampede.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds the shop's orders against two witnesses that it does not control: the payers, and the sandbox's records. */
final class PaymentCheck {
    private final Shop shop;
    private final Plan plan;
    private final Terminal terminal;
    private final Map<String, Payment> paymentByOrder;

    private final List<String> mismatches = new ArrayList<>();
    private final Map<String, Integer> failuresByReason = new TreeMap<>();
    private long paid;
    private long expired;
    private long paidCents;
    private long tooLate;
    private long resold;

    PaymentCheck(Shop shop, Plan plan, Terminal terminal, Map<String, Payment> paymentByOrder) {
        this.shop = shop;
        this.plan = plan;
        this.terminal = terminal;
        this.paymentByOrder = paymentByOrder;
    }

    /** Takes each sale once, when it has come to rest. */
    void addSale(List<Order> orders, Audit audit) {
        for (int i = 0; i < orders.size(); i++) {
            addOrder(orders.get(i));
            terminal.progress("orders looked up in the sandbox", i + 1, orders.size());
        }
        long sold = orders.stream().filter(order -> order.is(Order.PAID)).count();
        // The total is above the plan's stock if an admin restocked the sale.
        long total = Math.max(plan.stock(), audit.total());
        if (audit.paid() != sold || audit.available() != total - sold) {
            mismatches.add("sale %s: the audit has %d paid and %d available, but the orders make that %d and %d"
                    .formatted(audit.saleId(), audit.paid(), audit.available(), sold, total - sold));
        }
        paid += sold;
        expired += orders.stream().filter(order -> order.is(Order.EXPIRED)).count();
        resold += Resales.among(orders, total);
    }

    Report.Payments totals() {
        return new Report.Payments(paid, expired, paidCents, tooLate, resold);
    }

    /** Empty if exactly the chosen winners paid, and the shop kept their money and nobody else's. */
    List<String> problems() {
        List<String> problems = new ArrayList<>();
        if (tooLate > 0) {
            problems.add("%d payer(s) were too late: their orders had closed. Raise --pay-within.".formatted(tooLate));
        }
        failuresByReason.forEach(
                (reason, count) -> problems.add("%d payer(s) could not pay: %s".formatted(count, reason)));
        problems.addAll(mismatches);
        return problems;
    }

    private void addOrder(Order order) {
        Transaction money = shop.transaction(order.id());
        paidCents += money.keptCents();
        switch (paymentByOrder.get(order.id())) {
            case null -> expectExpired(order, money);
            // The order expired while its money was on the way, and giving it back was right.
            case Payment.Made() when order.is(Order.REFUNDED) && money.keptCents() == 0 -> tooLate++;
            case Payment.Made() -> expectPaid(order, money);
            case Payment.TooLate() -> {
                tooLate++;
                expectExpired(order, money);
            }
            case Payment.Failed(String reason) -> {
                failuresByReason.merge(reason, 1, Integer::sum);
                // The payer cannot say whether money moved, so the sandbox does.
                if (money.keptCents() > 0) {
                    expectPaid(order, money);
                } else {
                    expectExpired(order, money);
                }
            }
        }
    }

    private void expectPaid(Order order, Transaction money) {
        if (!order.is(Order.PAID)) {
            mismatches.add("order %s was paid for, but is %s".formatted(order.id(), order.status()));
        }
        if (money.paidCents() != order.totalCents() || money.refundedCents() != 0) {
            mismatches.add("order %s costs %d cents, but the sandbox has %s"
                    .formatted(order.id(), order.totalCents(), money.describe()));
        }
    }

    private void expectExpired(Order order, Transaction money) {
        if (!order.is(Order.EXPIRED)) {
            mismatches.add("order %s was not paid for, but is %s, not expired".formatted(order.id(), order.status()));
        }
        if (money.keptCents() != 0) {
            mismatches.add(
                    "order %s should hold no money, but the sandbox has %s".formatted(order.id(), money.describe()));
        }
    }
}
