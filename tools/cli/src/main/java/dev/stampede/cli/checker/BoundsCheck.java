package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.NO_BUYER_SLOWS_THE_REST;
import static dev.stampede.cli.soak.check.Promise.OVERLOAD_IS_REFUSED;

import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.ShopRecords;
import java.util.ArrayList;
import java.util.List;

/** What the promises about overload say that is true at all times: refusals say when to retry, and nothing grows. */
record BoundsCheck(List<Exchange> history, ShopRecords records) {
    /** A buyer's latest 20 ended tickets are kept, and older ones are deleted when there are about twice as many. */
    private static final int MOST_TICKETS_KEPT = 60;

    List<Breach> breaches() {
        var breaches = new ArrayList<Breach>();
        for (Exchange exchange : history) {
            Answer answer = exchange.answer();
            if ((answer.status() == 429 || answer.status() == 503) && !answer.hasRetryAfter()) {
                breaches.add(OVERLOAD_IS_REFUSED.brokenBy(
                        "%s got %s without Retry-After"
                                .formatted(exchange.request().describe(), answer.describe()),
                        exchange.buyerId()));
            }
            if (answer.statusById().size() > MOST_TICKETS_KEPT) {
                breaches.add(NO_BUYER_SLOWS_THE_REST.brokenBy("sale %s keeps %d tickets of buyer %s"
                        .formatted(
                                exchange.request().saleId(), answer.statusById().size(), exchange.buyerId())));
            }
        }
        records.logs()
                .outOfMemory()
                .forEach(name -> breaches.add(OVERLOAD_IS_REFUSED.brokenBy(name + " ran out of memory")));
        return breaches;
    }
}
