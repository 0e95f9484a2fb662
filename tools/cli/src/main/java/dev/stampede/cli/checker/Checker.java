package dev.stampede.cli.soak.check;

import dev.stampede.cli.soak.history.CalmSpell;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.ShopRecords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Judges a soak. A request takes effect at some moment between its sending and its answer, and a 503 may have taken
 * effect too. So each check reports only what is wrong for every such moment.
 */
public final class Checker {
    private Checker() {}

    /** In the order of the promises. */
    public static List<Breach> check(List<Exchange> history, ShopRecords records, List<CalmSpell> calmSpells) {
        var tickets = new TicketHistories(history);
        var breaches = new ArrayList<Breach>();
        breaches.addAll(new StockCheck(records, tickets).breaches());
        breaches.addAll(new OrderCheck(history, records).breaches());
        breaches.addAll(checkMoney(history, records));
        breaches.addAll(new AnswerCheck(history, records, tickets).breaches());
        breaches.addAll(new LineCheck(records, tickets).breaches());
        breaches.addAll(new BoundsCheck(history, records).breaches());
        calmSpells.forEach(spell -> breaches.addAll(checkCalmSpell(history, spell)));
        breaches.sort(Comparator.comparing(Breach::promise));
        return breaches;
    }

    public static List<Breach> checkMoney(List<Exchange> history, ShopRecords records) {
        return new MoneyCheck(history, records).breaches();
    }

    public static List<Breach> checkCalmSpell(List<Exchange> history, CalmSpell spell) {
        return new CalmCheck(history.stream().filter(spell::covers).toList(), spell).breaches();
    }
}
