package dev.stampede.contracts.soldout;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;

/**
 * The buyers who have a ticket in a sale, as a Bloom filter. It never misses one. About one other buyer in a thousand
 * is taken for one, which only costs a trip to Redis.
 */
public final class Holders {

    private final BloomFilter<Long> filter;

    private Holders(BloomFilter<Long> filter) {
        this.filter = filter;
    }

    public static Holders of(Collection<Long> buyerIds) {
        var filter = BloomFilter.create(Funnels.longFunnel(), Math.max(buyerIds.size(), 1000), 0.001);
        buyerIds.forEach(filter::put);
        return new Holders(filter);
    }

    public static Holders fromBytes(byte[] bytes) {
        try {
            return new Holders(BloomFilter.readFrom(new ByteArrayInputStream(bytes), Funnels.longFunnel()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public byte[] toBytes() {
        var bytes = new ByteArrayOutputStream();
        try {
            filter.writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public boolean mightInclude(long buyerId) {
        return filter.mightContain(buyerId);
    }
}
