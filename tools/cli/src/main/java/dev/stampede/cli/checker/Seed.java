package dev.stampede.cli.checker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A sale's seed, and the ranks it gives. Shares no code with the shop, whose work it checks. For one thread. */
public final class Seed {
    /** The rank of all who joined after the start: behind every rank that a seed can give. */
    public static final long LATE = Long.MAX_VALUE;

    // The shop keeps a rank as a Redis score, a double, which holds this many bits exactly.
    private static final int RANK_BITS = 52;

    private final String hash;
    private final Mac hmac;

    public Seed(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            hash = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
            hmac = Mac.getInstance("HmacSHA256");
            hmac.init(new SecretKeySpec(bytes, "HmacSHA256"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has SHA-256 and its HMAC", e);
        }
    }

    public boolean matches(String seedHash) {
        return hash.equals(seedHash);
    }

    /** The lowest is served first. */
    public long rank(String buyerId) {
        return ByteBuffer.wrap(hmac.doFinal(buyerId.getBytes(UTF_8))).getLong() >>> (Long.SIZE - RANK_BITS);
    }

    /** Those of the buyers who must be served before that rank. Equal ranks may come in either order. */
    public List<String> outranking(long rank, Collection<String> buyerIds) {
        return buyerIds.stream().filter(buyerId -> rank(buyerId) < rank).toList();
    }
}
