package dev.stampede.cli.crowd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Who sends a crowd's nth purchase, to which sale, and with what bytes. After the last buyer, the first comes again. */
public final class PurchaseRequests {
    private final URI url;
    private final List<Buyer> buyers;
    private final List<String> saleIds;
    private final Action action;

    /** The headers that all requests share, and the body. */
    private final String ending;

    private final String keyPrefix =
            Integer.toHexString(ThreadLocalRandom.current().nextInt()) + "-";

    /** {@code action} is to buy, or to join the line. */
    public PurchaseRequests(URI url, List<Buyer> buyers, List<String> saleIds, Action action) {
        this.url = url;
        this.buyers = buyers;
        this.saleIds = saleIds;
        this.action = action;
        String body = action == Action.JOIN ? "{\"wait\":true}" : "";
        this.ending = "Host: " + url.getRawAuthority() + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
    }

    URI url() {
        return url;
    }

    Buyer buyer(long n) {
        return buyers.get((int) (n % buyers.size()));
    }

    // In each round every buyer tries one sale, and neighbours try different ones. So all sales sell out
    // together, which keeps the two rates apart, and a buyer's own purchases are spread thin for the limiter.
    private String saleId(long n) {
        long round = n / buyers.size();
        long place = n % buyers.size();
        return saleIds.get((int) ((round + place) % saleIds.size()));
    }

    /** The same on every attempt, with its idempotency key: if a lost reply was a 202, the repeat gets that ticket. */
    byte[] bytes(long n) {
        // Plain concatenation, because this runs tens of thousands of times a second.
        String request = "POST /api/sales/" + saleId(n) + "/purchases HTTP/1.1\r\n"
                + "Authorization: Bearer " + buyer(n).token() + "\r\n"
                + "Idempotency-Key: " + keyPrefix + n + "\r\n"
                + ending;
        return request.getBytes(ISO_8859_1);
    }

    /** Adds the purchase's last attempt. Of the refusals, the history keeps only samples. */
    void addTo(History history, Purchase purchase) {
        long n = purchase.number();
        Reply reply = purchase.reply();
        if (reply.worthRepeating()) {
            history.addUnknownOutcome(buyer(n).id(), saleId(n));
        }
        if (purchase.isAccepted() || history.countRefusal(saleId(n), reply.code())) {
            // Reading only the ticket's id is much cheaper than reading the whole reply.
            Answer answer =
                    purchase.isAccepted() && action == Action.BUY ? Answer.accepted(reply.id()) : Answer.of(reply);
            var request = new Request(buyer(n).id(), action, saleId(n), "", 1, n, history.timeOf(purchase.dueAt()));
            long sentAt = history.timeOf(purchase.sentAt());
            history.add(new Exchange(request, purchase.attempts(), sentAt, history.now(), answer));
        }
    }
}
