package dev.stampede.seckill.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Decides a sale's draw. Its hash is public from the moment that the sale is made, so the shop cannot choose it after seeing who has joined. */
public record Seed(String text) {

    private static final SecureRandom RANDOM = new SecureRandom();

    public static Seed random() {
        var bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return new Seed(HexFormat.of().formatHex(bytes));
    }

    public String hash() {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }

    /** The lowest rank is served first. It has 52 bits, because a sorted set's scores are exact up to 2^53 and later arrivals need the other half. */
    public long rankOf(long buyerId) {
        String hmac = Hashing.hmacSha256(text.getBytes(UTF_8))
                .hashString(Long.toString(buyerId), UTF_8)
                .toString();
        return HexFormat.fromHexDigitsToLong(hmac, 0, 13);
    }
}
