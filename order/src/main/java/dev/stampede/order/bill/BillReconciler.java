package dev.stampede.order.bill;

import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.payment.TradeNumber;
import dev.stampede.order.payment.TradeRecords;
import dev.stampede.order.payment.TradeRecords.State;
import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.RefundState;
import dev.stampede.order.provider.TradeBills;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Compares one day's bill with the shop's records. It moves no money and changes no order: it has the poller ask the
 * provider again, or lists a mismatch. So it is safe to run twice, or on several instances at once.
 */
@Component
class BillReconciler {

    /** No more lines than this are in memory. */
    private static final int BATCH_SIZE = 500;

    /**
     * How a day's bill compared.
     *
     * @param complete false if the day is unfinished, and so will be reconciled again
     * @param lines this shop's payments and refunds in the bill
     * @param rechecked how many of them the poller asks the provider about again
     * @param mismatches the open ones, of all days
     */
    record Reconciliation(LocalDate day, boolean complete, long lines, long rechecked, long mismatches) {}

    private final TradeBills bills;
    private final TradeRecords trades;
    private final OrderMapper orders;
    private final MismatchMapper mismatches;
    private final BillDayMapper days;

    BillReconciler(
            TradeBills bills, TradeRecords trades, OrderMapper orders, MismatchMapper mismatches, BillDayMapper days) {
        this.bills = bills;
        this.trades = trades;
        this.orders = orders;
        this.mismatches = mismatches;
        this.days = days;
    }

    /** The day is marked last, so after a crash it is done again. */
    Reconciliation reconcile(LocalDate day, Instant now) {
        long lines = 0;
        long rechecked = 0;
        try (Stream<BillLine> bill = bills.linesOf(day)) {
            var batches = bill.gather(Gatherers.windowFixed(BATCH_SIZE)).iterator();
            while (batches.hasNext()) {
                List<BillLine> batch = batches.next();
                lines += batch.size();
                rechecked += compare(batch);
            }
        }
        mismatches.resolveRefunded();
        boolean complete = day.isBefore(BillCalendar.firstUnfinished(now));
        if (complete) {
            days.markReconciled(day, lines);
        }
        return new Reconciliation(day, complete, lines, rechecked, mismatches.countOpen());
    }

    /** Returns how many lines are rechecked. */
    private long compare(List<BillLine> batch) {
        Map<String, State> states =
                trades.statesOf(batch.stream().map(BillLine::tradeNumber).collect(Collectors.toSet()));
        Map<String, Order> ordersById = ordersOf(states);
        long rechecked = 0;
        for (BillLine line : batch) {
            State state = states.getOrDefault(line.tradeNumber(), State.NO_ORDER);
            Order order = state == State.NO_ORDER ? null : ordersById.get(orderIdOf(line.tradeNumber()));
            boolean isRechecked = switch (line) {
                case BillLine.Paid paid -> comparePayment(paid, order, state);
                case BillLine.Refund refund -> compareRefund(refund, order, state);
            };
            rechecked += isRechecked ? 1 : 0;
        }
        return rechecked;
    }

    private boolean comparePayment(BillLine.Paid line, @Nullable Order order, State state) {
        if (order == null) {
            mismatches.addPayment(Mismatch.Reason.NO_ORDER, line, null);
            return false;
        }
        if (line.cents() != order.totalCents()) {
            mismatches.addPayment(Mismatch.Reason.WRONG_AMOUNT, line, order.id());
            return false;
        }
        return state == State.NOT_RECORDED && trades.recheck(line.tradeNumber());
    }

    private boolean compareRefund(BillLine.Refund line, @Nullable Order order, State state) {
        if (line.status() == RefundState.Status.CLOSED) {
            return false; // The refund failed, so no money moved.
        }
        if (order == null || (state != State.REFUNDED && mismatches.hasWrongAmount(line.tradeNumber()))) {
            mismatches.addRefund(line);
            return false;
        }
        if (line.cents() != order.totalCents()) {
            mismatches.addRefund(line);
            if (state != State.REFUNDED) {
                mismatches.addPartialRefund(line, order.id(), order.totalCents());
            }
        }
        return state != State.REFUNDED && trades.recheckRefund(line.tradeNumber(), line.refundNumber());
    }

    private static String orderIdOf(String tradeNumber) {
        return TradeNumber.parse(tradeNumber).orElseThrow().orderId();
    }

    private Map<String, Order> ordersOf(Map<String, State> states) {
        List<String> ids = states.entrySet().stream()
                .filter(trade -> trade.getValue() != State.NO_ORDER)
                .map(trade -> orderIdOf(trade.getKey()))
                .distinct()
                .toList();
        return ids.isEmpty()
                ? Map.of()
                : orders.selectByIds(ids).stream().collect(Collectors.toMap(Order::id, order -> order));
    }
}
