package dev.stampede.seckill.soldout;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.soldout.Holders;
import dev.stampede.contracts.soldout.Lease;
import dev.stampede.contracts.soldout.LeaseApi;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;

/** Calls {@code soldout/grant-lease.lua}, and adds the Bloom filter of the buyers whom the gateway must not answer by itself. */
@RestController
public class LeaseController implements LeaseApi {
    private record Terms(long leaseMillis, int maxHolders) {}

    private record Grant(long millis, int limitPerBuyer, long epoch, int holders) {}

    private record FilterVersion(long saleId, String version) {}

    private final Cache<FilterVersion, byte[]> filters = Caffeine.newBuilder()
            .maximumWeight(16 << 20)
            .<FilterVersion, byte[]>weigher((_, filter) -> filter.length)
            .build();
    private final Masters redis;
    private final SaleScript script;
    private final Terms terms;

    public LeaseController(Masters redis, PurchaseSettings settings) {
        this.redis = redis;
        this.script = new SaleScript(redis, "soldout/grant-lease.lua");
        this.terms = new Terms(settings.lease().toMillis(), settings.maxLeaseHolders());
    }

    @Override
    public @Nullable Lease grant(Lease.Request request) {
        return script.run(request.saleId(), terms)
                .map(json -> withFilter(request, Json.read(json, Grant.class)))
                .orElse(null);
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
     * Buyers are never removed from the hash within an epoch, so this scan finds all that the grant counted. Null if Redis lost
     * the sale in between. A master that has been replaced lacks the latest holders, and cannot get its replicas to
     * confirm.
     */
    private byte @Nullable [] readHolders(long saleId, Grant grant) {
        var keys = new SaleKeys(saleId);
        var buyers = new HashSet<Long>();
        boolean sameEpoch = redis.using(keys.sale(), master -> {
            ScanIterator.hscan(master.commands(), keys.buyers(), ScanArgs.Builder.limit(2000))
                    .forEachRemaining(record -> buyers.add(Long.parseLong(record.getKey())));
            String epoch = master.commands().hget(keys.sale(), "epoch");
            master.waitForReplicas();
            return Long.toString(grant.epoch()).equals(epoch);
        });
        return sameEpoch ? Holders.of(buyers).toBytes() : null;
    }
}
