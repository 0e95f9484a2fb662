package dev.stampede.cli.checker;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Order;

/** A time in which an order certainly held its units. */
record Holding(Order order, long from, long until) {
    static Holding of(Order order, History history) {
        String id = order.id();
        return new Holding(order, Math.min(history.gotUnitsAt(id), order.createdAt()), earliestEnd(order, history));
    }

    /** An order cannot have given its units back before somebody asked for that, or its time to pay ran out. */
    private static long earliestEnd(Order order, History history) {
        if (order.unitsHeld() > 0) {
            return History.NEVER;
        }
        long restocked = history.firstSent(Action.RESTOCK, order.id());
        if (order.shipped()) {
            return restocked;
        }
        long ended = Math.min(history.firstSent(Action.CANCEL, order.id()), order.payBy());
        return Math.min(ended, Math.min(history.firstSent(Action.REFUND, order.id()), restocked));
    }

    boolean covers(long time) {
        return from <= time && time < until;
    }
}
