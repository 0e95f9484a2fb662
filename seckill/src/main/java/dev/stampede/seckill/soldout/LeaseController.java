package dev.stampede.seckill.soldout;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.common.soldout.Holders;
import dev.stampede.common.soldout.Lease;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.Cursor;
import org.springframework.data.redis.core.ScanOptions;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Calls {@code soldout/grant-lease.lua}, and adds the Bloom filter of the buyers whom the gateway must not answer by itself. */
@RestController
public class LeaseController {
    private record Terms(long leaseMillis, int maxHolders) {}

    private record Grant(long millis, int limitPerBuyer, long epoch, int holders) {}

    private record FilterVersion(long saleId, String version) {}

    private final Cache<FilterVersion, byte[]> filters = Caffeine.newBuilder()
            .maximumWeight(16 << 20)
            .<FilterVersion, byte[]>weigher((_, filter) -> filter.length)
            .build();
    private final StringRedisTemplate redis;
    private final SaleScript script;
    private final Terms terms;

    public LeaseController(StringRedisTemplate redis, Masters masters, PurchaseSettings settings) {
        this.redis = redis;
        this.script = new SaleScript(masters, "soldout/grant-lease.lua");
        this.terms = new Terms(settings.lease().toMillis(), settings.maxLeaseHolders());
    }

    /** One lease, or none. */
    @PostMapping(Lease.PATH)
    public List<Lease> grant(@RequestBody Lease.Request request) {
        return script
                .run(request.saleId(), terms)
                .map(json -> withFilter(request, Json.read(json, Grant.class)))
                .stream()
                .toList();
    }

    private @Nullable Lease withFilter(Lease.Request request, Grant grant) {
        String version = grant.epoch() + ":" + grant.holders();
        if (version.equals(request.knownVersion())) {
            return new Lease(grant.millis(), grant.limitPerBuyer(), version, null);
        }
        byte[] filter = filters.asMap()
                .computeIfAbsent(
                        new FilterVersion(request.saleId(), version), _ -> readHolders(request.saleId(), grant));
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
        try (Cursor<Map.Entry<String, String>> records =
                hashes.scan(keys.buyers(), ScanOptions.scanOptions().count(2000).build())) {
            records.forEachRemaining(record -> buyers.add(Long.parseLong(record.getKey())));
        }
        boolean sameEpoch = Long.toString(grant.epoch()).equals(hashes.get(keys.sale(), "epoch"));
        return sameEpoch ? Holders.of(buyers).toBytes() : null;
    }
}
