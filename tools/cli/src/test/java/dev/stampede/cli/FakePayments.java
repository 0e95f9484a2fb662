package dev.stampede.cli;

import dev.stampede.cli.FakeShop.Answer;
import dev.stampede.cli.FakeShop.Row;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The fake shop's payments, and its sandbox. Its fields make them misbehave. */
final class FakePayments {
    static final int PRICE_CENTS = 100;

    final Set<String> paidOrders = new HashSet<>();
    /** Given, with no effect, to the first requests for a code. */
    final Queue<Answer> firstOffers = new ArrayDeque<>();
    /** Given to the first scans, after the money has moved. */
    final Queue<Answer> firstReceipts = new ArrayDeque<>();

    /** Sees an order's true status, and gives the one that the shop shows. */
    volatile UnaryOperator<String> shownStatus = status -> status;
    /** The sandbox's record of an order that was paid. */
    volatile Answer recordIfPaid = money(PRICE_CENTS, 0);
    /** The sandbox's record of any other order. */
    volatile Answer recordIfNotPaid = Answer.problem(404, "not_found");

    volatile boolean sandboxClosed;
    volatile int checkedPerAudit = Integer.MAX_VALUE;

    private final Supplier<Instant> clock;
    private final Map<String, Row> rowByCode = new HashMap<>();

    FakePayments(Supplier<Instant> clock) {
        this.clock = clock;
    }

    static Answer money(int paidCents, int refundedCents) {
        return Answer.ok(Map.of("paidCents", paidCents, "refundedCents", refundedCents));
    }

    String status(Row row) {
        return shownStatus.apply(paidOrders.contains(row.id()) ? "paid" : overdue(row) ? "expired" : "unpaid");
    }

    long started(String saleId) {
        return rowByCode.values().stream()
                .filter(row -> row.saleId().equals(saleId))
                .count();
    }

    Answer start(Row row) {
        if (!firstOffers.isEmpty()) {
            return firstOffers.remove();
        }
        if (overdue(row)) {
            return Answer.problem(409, "order_closed");
        }
        String code = "code-" + row.id();
        rowByCode.put(code, row);
        return Answer.ok(Map.of("codeUrl", code));
    }

    Answer scan(String code) {
        if (sandboxClosed || !rowByCode.containsKey(code)) {
            return Answer.problem(409, "trade_closed");
        }
        paidOrders.add(rowByCode.get(code).id());
        return firstReceipts.isEmpty() ? Answer.ok(Map.of()) : firstReceipts.remove();
    }

    Answer transaction(String orderId) {
        return paidOrders.contains(orderId) ? recordIfPaid : recordIfNotPaid;
    }

    private boolean overdue(Row row) {
        return !clock.get().isBefore(row.payBy());
    }
}
