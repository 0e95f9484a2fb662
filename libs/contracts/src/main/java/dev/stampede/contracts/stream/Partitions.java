package dev.stampede.contracts.stream;

import dev.stampede.contracts.warmup.WarmUp;
import java.util.stream.IntStream;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * How many partitions the sales are spread over. A partition is one hash tag, and so lives on one shard of a cluster.
 *
 * <p>A sale's partition follows from its id alone. A shop that goes from 8 partitions to 64 gives its new sales ids from
 * {@link #FIRST_WIDE_ID}, so the sales that it has keep their keys.
 */
@ConfigurationProperties("stampede.partitions")
public record Partitions(int count) {
    public static final int USUAL = 8;
    public static final int WIDE = 64;
    public static final long FIRST_WIDE_ID = 1_000_000_000_000L;

    public Partitions {
        if (count != USUAL && count != WIDE) {
            throw new IllegalArgumentException("STAMPEDE_PARTITIONS_COUNT must be 8 or 64, not " + count + ".");
        }
    }

    public static int of(long saleId) {
        boolean wide = saleId >= FIRST_WIDE_ID && saleId < WarmUp.FIRST_ID;
        return Math.floorMod(saleId, wide ? WIDE : USUAL);
    }

    public IntStream all() {
        return IntStream.range(0, count);
    }
}
