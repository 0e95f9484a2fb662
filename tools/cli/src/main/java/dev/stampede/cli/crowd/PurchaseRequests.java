package dev.stampede.cli.crowd;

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

    private final PurchaseFormat format;

    private final String keyPrefix =
            Integer.toHexString(ThreadLocalRandom.current().nextInt()) + "-";

    /** {@code action} is to buy, or to join the line. */
    public PurchaseRequests(URI url, List<Buyer> buyers, List<String> saleIds, Action action) {
        this(url, buyers, saleIds, action, PurchaseFormat.ofShop(url, action));
    }

    public PurchaseRequests(URI url, List<Buyer> buyers, List<String> saleIds, Action action, PurchaseFormat format) {
        this.url = url;
        this.buyers = buyers;
        this.saleIds = saleIds;
        this.action = action;
        this.format = format;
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
        return format.write(buyer(n), saleId(n), keyPrefix + n);
    }

    Reply read(Reply reply) {
        return format.read(reply);
    }

    /** Adds the purchase's last attempt. Of the refusals, the history keeps only samples. */
    void addTo(History history, Purchase purchase) {
        long n = purchase.number();
        Reply reply = purchase.reply();
        if (reply.worthRepeating() || (purchase.attempts() > 1 && !format.repeatsTheFirstAnswer())) {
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
