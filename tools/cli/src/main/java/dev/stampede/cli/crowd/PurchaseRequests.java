package dev.stampede.cli.crowd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Who sends a crowd's nth purchase, to which sale, and with what bytes. After the last buyer, the first comes again. */
public final class PurchaseRequests {
    private final URI url;
    private final List<Buyer> buyers;
    private final List<String> saleIds;

    /** The headers that all requests share, and the body. */
    private final String ending;

    private final String keyPrefix =
            Integer.toHexString(ThreadLocalRandom.current().nextInt()) + "-";

    private PurchaseRequests(URI url, List<Buyer> buyers, List<String> saleIds, String body) {
        this.url = url;
        this.buyers = buyers;
        this.saleIds = saleIds;
        this.ending =
                "Host: " + url.getRawAuthority() + "\r\n" + "Content-Length: " + body.length() + "\r\n\r\n" + body;
    }

    public static PurchaseRequests toBuy(URI url, List<Buyer> buyers, List<String> saleIds) {
        return new PurchaseRequests(url, buyers, saleIds, "");
    }

    public static PurchaseRequests toJoinLine(URI url, List<Buyer> buyers, String saleId) {
        return new PurchaseRequests(url, buyers, List.of(saleId), "{\"wait\":true}");
    }

    URI url() {
        return url;
    }

    Buyer buyer(long n) {
        return buyers.get((int) (n % buyers.size()));
    }

    // In each round every buyer tries one sale, and neighbours try different ones. So all sales sell out
    // together, which keeps the two rates apart, and a buyer's own purchases are spread thin for the limiter.
    String saleId(long n) {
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
}
