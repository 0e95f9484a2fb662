package dev.stampede.cli.crowd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import java.net.URI;

/** What a purchase and its reply look like on the wire. */
public interface PurchaseFormat {

    byte[] write(Buyer buyer, String saleId, String key);

    /** The reply as this shop would have given it: a 202 with an id, or a refusal with a code. */
    default Reply read(Reply reply) {
        return reply;
    }

    /** Whether a repeat with the same key is sure to be told of an earlier win. */
    default boolean repeatsTheFirstAnswer() {
        return true;
    }

    /** This shop's own. {@code action} is to buy, or to join the line. */
    static PurchaseFormat ofShop(URI url, Action action) {
        String body = action == Action.JOIN ? "{\"wait\":true}" : "";
        String ending = "Host: " + url.getRawAuthority() + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
        // Plain concatenation, because this runs tens of thousands of times a second.
        return (buyer, saleId, key) -> ("POST /api/sales/" + saleId + "/purchases HTTP/1.1\r\n"
                        + "Authorization: Bearer " + buyer.token() + "\r\n"
                        + "Idempotency-Key: " + key + "\r\n"
                        + ending)
                .getBytes(ISO_8859_1);
    }
}
