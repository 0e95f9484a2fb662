package dev.stampede.seckill.purchase;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.common.api.Json;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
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

    /** A ticket that may be made. Its rank is text, because Lua's JSON keeps only 14 digits. */
    private record Wish(
            String id,
            String buyerId,
            String key,
            int quantity,
            @JsonProperty("wait") boolean wouldWait,
            @Nullable String rank,
            @Nullable String requestId) {}

    private record Args(
            List<Wish> wishes, long deadline, int maxBacklog, int maxLine, long leaseMillis, int maxLeaseHolders) {}

    private final StringRedisTemplate redis;
    private final SaleScript script;
    private final PurchaseSettings settings;

    public PurchaseScript(StringRedisTemplate redis, Masters masters, PurchaseSettings settings) {
        this.redis = redis;
        this.script = SaleScript.reserving(masters, "purchase");
        this.settings = settings;
    }

    /** Empty while the sale is not ready in Redis. Past the deadline, by Redis's clock, nothing is sold; 0 is none. */
    public Optional<Reply> decide(long saleId, List<Attempt> attempts, long deadline) {
        if (attempts.stream().noneMatch(Attempt::wouldWait)) {
            return run(saleId, attempts, deadline, null);
        }
        // Lua has no HMAC, so the ranks are worked out here.
        return Optional.ofNullable(redis.<String, String>opsForHash().get(new SaleKeys(saleId).sale(), "seed"))
                .flatMap(seed -> run(saleId, attempts, deadline, new Seed(seed)));
    }

    private Optional<Reply> run(long saleId, List<Attempt> attempts, long deadline, @Nullable Seed seed) {
        var wishes = attempts.stream()
                .map(it -> new Wish(
                        it.id(),
                        Long.toString(it.buyerId()),
                        it.key(),
                        it.quantity(),
                        it.wouldWait(),
                        seed != null && it.wouldWait() ? Long.toString(seed.rankOf(it.buyerId())) : null,
                        it.requestId()))
                .toList();
        var args = new Args(
                wishes,
                deadline,
                settings.maxBacklog(),
                settings.maxLine(),
                settings.lease().toMillis(),
                settings.maxLeaseHolders());
        return script.run(saleId, args).map(json -> Json.read(json, Reply.class));
    }
}
