package dev.stampede.cli.checker;

import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.ShopRecords;
import java.util.ArrayList;
import java.util.List;

/**
 * The rules for every run. A request takes effect at some moment between its sending and its answer, and a 503 may have
 * taken effect too. So each check reports only what is wrong for every such moment.
 */
public final class Checker {
    private Checker() {}

    /** The caller may add what only its kind of run can check. */
    public static List<Breach> check(History history, ShopRecords records) {
        var breaches = new ArrayList<Breach>();
        new StockCheck(history, records, breaches).run();
        new OrderCheck(history, records, breaches).run();
        new MoneyCheck(history, records, breaches).run();
        new AnswerCheck(history, records, breaches).run();
        new LineCheck(history, records, breaches).run();
        return breaches;
    }

    /** False also while a payment or a refund is still on its way. */
    public static boolean moneyMatches(History history, ShopRecords records) {
        var breaches = new ArrayList<Breach>();
        new MoneyCheck(history, records, breaches).run();
        return breaches.isEmpty();
    }
}
