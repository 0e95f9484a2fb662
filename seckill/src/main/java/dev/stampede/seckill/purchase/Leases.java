package dev.stampede.seckill.purchase;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.purchase.Holders;
import dev.stampede.common.purchase.Lease;
import dev.stampede.common.purchase.SaleBatch;
import dev.stampede.seckill.purchase.PurchaseScript.Grant;
import dev.stampede.seckill.stock.SaleKeys;
import java.util.HashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.Cursor;
import org.springframework.data.redis.core.ScanOptions;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Completes a lease with the filter of the sale's ticket holders, whom the gateway must not answer by itself. */
@Component
class Leases {

    private record Version(long saleId, String name) {}

    private final Cache<Version, byte[]> filters = Caffeine.newBuilder()
            .maximumWeight(16 << 20)
            .<Version, byte[]>weigher((_, filter) -> filter.length)
            .build();
    private final StringRedisTemplate redis;

    Leases(StringRedisTemplate redis) {
        this.redis = redis;
    }

    @Nullable
    Lease complete(SaleBatch batch, Grant grant) {
        String version = grant.holdersVersion();
        if (version.equals(batch.knownHolders())) {
            return new Lease(grant.millis(), grant.limitPerBuyer(), version, null);
        }
        byte[] filter = filters.asMap()
                .computeIfAbsent(new Version(batch.saleId(), version), _ -> readHolders(batch.saleId(), grant));
        return filter == null ? null : new Lease(grant.millis(), grant.limitPerBuyer(), version, filter);
    }

    /**
     * Holders are only added within an epoch, so a scan after the grant finds all that it counted. Null if Redis lost
     * the sale in between.
     */
    private byte @Nullable [] readHolders(long saleId, Grant grant) {
        var keys = new SaleKeys(saleId);
        var hashes = redis.<String, String>opsForHash();
        var buyers = new HashSet<Long>();
        try (Cursor<Map.Entry<String, String>> held =
                hashes.scan(keys.held(), ScanOptions.scanOptions().count(2000).build())) {
            held.forEachRemaining(entry -> buyers.add(Long.parseLong(entry.getKey())));
        }
        boolean sameEpoch = Long.toString(grant.epoch()).equals(hashes.get(keys.sale(), "epoch"));
        return sameEpoch ? Holders.of(buyers).toBytes() : null;
    }
}
