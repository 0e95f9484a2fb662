package dev.stampede.cli.checker;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.CalmSpell;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The promises about overload. Those that name a time or a rate are judged only in a calm spell. */
public record OverloadCheck(History history, List<Breach> breaches) {
    /** A buyer's latest 20 ended tickets are kept, and older ones are deleted when there are about twice as many. */
    private static final int MOST_TICKETS_KEPT = 60;

    private static final int RETURN_WITHIN_MILLIS = 1000;
    private static final int PURCHASE_WITHIN_MILLIS = 3000;

    /** A request for any other route may first wait in one of the gateway's queues, which are short in a calm spell. */
    private static final int OTHER_ANSWER_WITHIN_MILLIS = 7000;

    /** What is true at all times: refusals say when to retry, and nothing grows. */
    public void checkBounds() {
        for (Exchange exchange : history.exchanges()) {
            Answer answer = exchange.answer();
            if ((answer.status() == 429 || answer.status() == 503) && !answer.hasRetryAfter()) {
                add(Promise.OVERLOAD_IS_REFUSED, "a " + answer.status() + " had no Retry-After", exchange);
            }
            if (answer.statusById().size() > MOST_TICKETS_KEPT) {
                add(
                        Promise.NO_BUYER_SLOWS_THE_REST,
                        "a sale keeps " + answer.statusById().size() + " tickets of one buyer",
                        exchange);
            }
        }
    }

    /** Meanwhile the greedy buyer joins and leaves a line, and another floods a sale. */
    public void checkCalmSpell(CalmSpell spell) {
        List<Exchange> sent = history.where(spell::covers);
        Predicate<Exchange> isFlooders = it -> it.buyerId().equals(spell.floodingBuyerId());
        checkReturnedUnit(sent, spell.oneUnitSaleId());
        if (sent.stream().filter(isFlooders).noneMatch(it -> it.answer().status() == 429)) {
            String what = "one buyer's flood of purchases got no 429";
            breaches.add(new Breach(Promise.OVERLOAD_IS_REFUSED, what, isFlooders.and(spell::covers)));
        }
        sent.stream()
                .filter(it -> it.millis() > (it.isPurchase() ? PURCHASE_WITHIN_MILLIS : OTHER_ANSWER_WITHIN_MILLIS))
                .findFirst()
                .ifPresent(late -> add(
                        Promise.OVERLOAD_IS_REFUSED, "with no fault, a request took " + late.millis() + " ms", late));
        sent.stream()
                .filter(it -> it.isPurchase() && it.answer().putOff() && !isFlooders.test(it))
                .findFirst()
                .ifPresent(putOff -> add(
                        Promise.NO_BUYER_SLOWS_THE_REST,
                        "with no fault, a purchase got " + putOff.answer().describe(),
                        putOff));
    }

    private void checkReturnedUnit(List<Exchange> sent, String saleId) {
        List<Exchange> purchases = sent.stream().filter(it -> it.isIn(saleId)).toList();
        Optional<Exchange> returned = sent.stream()
                .filter(it -> it.is(Action.CANCEL) && it.succeeded())
                .filter(cancel -> purchases.stream()
                        .anyMatch(it -> it.isAbout(cancel.request().id())))
                .findFirst();
        if (returned.isEmpty()) {
            String what = "with no fault left, the unit of sale " + saleId + " could not be bought and returned";
            breaches.add(new Breach(Promise.ANSWERS_ARE_TRUE, what, purchases));
            return;
        }
        String what = "the unit of sale " + saleId + " was not on sale 1 s after its return";
        purchases.stream()
                .filter(it -> it.sentAt() > returned.get().answeredAt() + RETURN_WITHIN_MILLIS && !it.succeeded())
                .findFirst()
                .ifPresent(late -> add(Promise.ANSWERS_ARE_TRUE, what, returned.get(), late));
    }

    private void add(Promise promise, String what, Exchange... proof) {
        breaches.add(new Breach(promise, what, List.of(proof)));
    }
}
