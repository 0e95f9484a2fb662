package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.ANSWERS_ARE_TRUE;
import static dev.stampede.cli.soak.check.Promise.NO_BUYER_SLOWS_THE_REST;
import static dev.stampede.cli.soak.check.Promise.OVERLOAD_IS_REFUSED;

import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.CalmSpell;
import dev.stampede.cli.soak.history.Exchange;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The promises that name a time or a rate, which no shop can keep while its links are cut. */
record CalmCheck(List<Exchange> sentInSpell, CalmSpell spell) {
    private static final int RETURN_WITHIN_MILLIS = 1000;
    private static final int PURCHASE_WITHIN_MILLIS = 3000;

    /** A request for any other route may first wait up to 4 s in one of the gateway's queues. */
    private static final int OTHER_ANSWER_WITHIN_MILLIS = 7000;

    List<Breach> breaches() {
        return Stream.of(returnedUnitIsLate(), floodIsNotRefused(), answerIsLate(), otherBuyerIsPutOff())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Breach> returnedUnitIsLate() {
        List<Exchange> purchases = sentInSpell.stream()
                .filter(exchange -> exchange.request().saleId().equals(spell.oneUnitSaleId()))
                .toList();
        List<String> sold = purchases.stream()
                .filter(exchange -> exchange.answer().succeeded())
                .map(exchange -> exchange.answer().id())
                .toList();
        Optional<Exchange> cancelled = sentInSpell.stream()
                .filter(exchange ->
                        exchange.is(Action.CANCEL) && exchange.answer().succeeded())
                .filter(exchange -> sold.contains(exchange.request().id()))
                .findFirst();
        if (cancelled.isEmpty()) {
            return Optional.of(ANSWERS_ARE_TRUE.brokenBy(
                    "with no fault left, the unit of sale " + spell.oneUnitSaleId()
                            + " could not be bought and returned",
                    spell.floodingBuyerId()));
        }
        long dueAt = cancelled.get().answeredAt() + RETURN_WITHIN_MILLIS;
        return purchases.stream()
                .filter(exchange ->
                        exchange.sentAt() > dueAt && !exchange.answer().succeeded())
                .findFirst()
                .map(late -> ANSWERS_ARE_TRUE.brokenBy(
                        "the unit of sale " + spell.oneUnitSaleId() + " was not on sale 1 s after its return",
                        late.buyerId()));
    }

    private Optional<Breach> floodIsNotRefused() {
        boolean refused = sentInSpell.stream()
                .anyMatch(exchange ->
                        isFloodingBuyers(exchange) && exchange.answer().status() == 429);
        return refused
                ? Optional.empty()
                : Optional.of(OVERLOAD_IS_REFUSED.brokenBy("one buyer's flood of purchases got no 429"));
    }

    private Optional<Breach> answerIsLate() {
        return sentInSpell.stream()
                .filter(exchange -> exchange.answeredAt() - exchange.sentAt()
                        > (exchange.request().action().isPurchase()
                                ? PURCHASE_WITHIN_MILLIS
                                : OTHER_ANSWER_WITHIN_MILLIS))
                .findFirst()
                .map(late -> OVERLOAD_IS_REFUSED.brokenBy(
                        "with no fault, %s took %d ms"
                                .formatted(late.request().describe(), late.answeredAt() - late.sentAt()),
                        late.buyerId()));
    }

    /** Meanwhile the greedy buyer joins and leaves a line, and another floods a sale. */
    private Optional<Breach> otherBuyerIsPutOff() {
        return sentInSpell.stream()
                .filter(exchange -> exchange.request().action().isPurchase() && !isFloodingBuyers(exchange))
                .filter(exchange -> exchange.answer().worthRepeating())
                .findFirst()
                .map(putOff -> NO_BUYER_SLOWS_THE_REST.brokenBy(
                        "with no fault, %s got %s"
                                .formatted(
                                        putOff.request().describe(),
                                        putOff.answer().describe()),
                        putOff.buyerId()));
    }

    private boolean isFloodingBuyers(Exchange exchange) {
        return exchange.buyerId().equals(spell.floodingBuyerId());
    }
}
