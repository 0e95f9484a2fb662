package dev.stampede.seckill.stock;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.seckill.sale.Sale;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Reads sales in Redis, and keeps them up with MySQL. Empty means that the sale is not loaded. */
@Component
public class LiveSales {

    /** Keeps one run of a script to a few milliseconds. */
    public static final int TOKENS_PER_STEP = 5000;

    private record Amendment(int total, long endsAt, int maxTokens) {}

    private final StringRedisTemplate redis;
    private final SaleScript read;
    private final SaleScript amend;

    public LiveSales(StringRedisTemplate redis) {
        this.redis = redis;
        read = new SaleScript(redis, "read");
        amend = new SaleScript(redis, "amend");
    }

    public Optional<LiveSale> find(long saleId) {
        return read.run(saleId, Map.of()).map(LiveSales::parse);
    }

    /** Raises the total and lowers the end to MySQL's. */
    public Optional<LiveSale> amend(Sale sale) {
        var amendment = new Amendment(sale.total(), sale.endsAt().toEpochMilli(), TOKENS_PER_STEP);
        Optional<LiveSale> live;
        do {
            live = amend.run(sale.id(), amendment).map(LiveSales::parse);
        } while (live.isPresent() && live.get().total() < sale.total());
        return live;
    }

    /** The clock that sales open and end by. */
    public Instant now() {
        RedisCallback<Long> time = connection -> connection.serverCommands().time();
        return Instant.ofEpochMilli(requireNonNull(redis.execute(time)));
    }

    private static LiveSale parse(String json) {
        return Json.read(json, LiveSale.class);
    }
}
