package dev.stampede.seckill.purchase;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Reservation;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleScript;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Calls {@code purchase.lua}. */
@Component
public class PurchaseScript {

    /** A sold-out lease as Redis grants it, at a moment when the sale had so many {@code holders}. */
    public record Grant(long millis, int limitPerBuyer, long epoch, int holders) {

        String holdersVersion() {
            return epoch + ":" + holders;
        }
    }

    /** One decision for each attempt, in order. */
    public record Reply(List<Decision> decisions, @Nullable Grant lease) {}

    private record Args(List<Reservation> wishes, int maxBacklog, long leaseMillis, int maxLeaseHolders) {}

    private final SaleScript script;
    private final PurchaseSettings settings;

    public PurchaseScript(StringRedisTemplate redis, PurchaseSettings settings) {
        this.script = new SaleScript(redis, "purchase");
        this.settings = settings;
    }

    /** Empty while the sale is not ready in Redis. */
    public Optional<Reply> decide(long saleId, List<Attempt> attempts) {
        var wishes = attempts.stream()
                .map(attempt ->
                        new Reservation(Ids.newTimeId(), attempt.buyerId(), attempt.key(), attempt.quantity(), null))
                .toList();
        var args = new Args(wishes, settings.maxBacklog(), settings.lease().toMillis(), settings.maxLeaseHolders());
        return script.run(saleId, args).map(json -> Json.read(json, Reply.class));
    }
}
