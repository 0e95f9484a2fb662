package dev.stampede.cli.load;

import static java.util.stream.Collectors.toSet;

import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.draw.Seed;
import dev.stampede.cli.shop.Draw;
import dev.stampede.cli.shop.Order;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What the line's tickets told their buyers, which is enough to work out who must win. Holds buyer ids. */
final class Joins {
    private final Set<String> early = new HashSet<>();
    private final Set<String> late = new HashSet<>();
    private final Set<String> unsure = new HashSet<>();
    private final Set<String> promisedAUnit = new HashSet<>();

    void add(Purchase join) {
        if (!join.isAccepted()) {
            return;
        }
        String buyerId = join.buyer().id();
        JsonNode ticket = join.reply().body();
        boolean waiting = ticket.path("status").asString("").equals("waiting");
        if (!waiting) {
            promisedAUnit.add(buyerId);
        }
        // The ticket tells on which side of the start a join fell, as no clock of ours could: until then there
        // are no positions. But a repeat shows the ticket as it is now, and a lost attempt may have made it sooner.
        if (waiting && !ticket.hasNonNull("position")) {
            early.add(buyerId);
        } else if (join.attempts() == 1) {
            late.add(buyerId);
        } else {
            unsure.add(buyerId);
        }
    }

    /** Takes the shop's word for the joins whose tickets left it open, and for no others. */
    void resolveWith(Draw draw) {
        draw.earlyJoiners().filter(buyerId -> !late.contains(buyerId)).forEach(early::add);
        unsure.stream().filter(buyerId -> !early.contains(buyerId)).forEach(late::add);
        unsure.clear();
    }

    int afterStart() {
        return late.size();
    }

    /** The buyers whose ticket must be an order: the others' tickets were only places in the line. */
    Set<String> served(List<Order> orders) {
        Set<String> served = new HashSet<>(promisedAUnit);
        orders.forEach(order -> served.add(order.buyerId()));
        return served;
    }

    /** Empty if the draw has exactly the early joiners, and none of them lost to a worse rank or a late arrival. */
    List<String> problemsWith(List<Order> orders, Seed seed, Draw draw) {
        Set<String> drawn = draw.earlyJoiners().collect(toSet());
        Set<String> winners = orders.stream().map(Order::buyerId).collect(toSet());
        long worstWinner = winners.stream()
                .mapToLong(buyerId -> early.contains(buyerId) ? seed.rank(buyerId) : Seed.LATE)
                .max()
                .orElse(0);

        List<String> problems = new ArrayList<>();
        seed.outranking(worstWinner, early).stream()
                .filter(buyerId -> !winners.contains(buyerId))
                .forEach(buyerId -> problems.add("buyer " + buyerId + " outranks a winner, but has no order"));
        early.stream()
                .filter(buyerId -> !drawn.contains(buyerId))
                .forEach(buyerId -> problems.add("buyer " + buyerId + " joined before the start, but was not drawn"));
        late.stream()
                .filter(drawn::contains)
                .forEach(buyerId -> problems.add("buyer " + buyerId + " joined after the start, but was drawn"));
        return problems;
    }
}
