package dev.stampede.seckill.stock;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Lists;
import dev.stampede.common.api.Json;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.seckill.sale.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Reads sales in Redis, and copies changes to them from MySQL. Empty means that the sale is not loaded. */
@Component
public class LiveSales {

    /** Keeps one run of a script to a few milliseconds. */
    public static final int SERIALS_PER_STEP = 5000;

    private static final int SALES_PER_READ = 200;
    private static final LuaScript<String> READ_MANY = LuaScript.of("sale/read-many.lua");

    /** How long an instance may go on using a sale's row after it has changed. */
    public static final Duration ROW_LIFE = Duration.ofMillis(200);

    private record Amendment(SaleFields fields, int total, int maxSerials) {}

    private final Cache<Long, Sale> recentRows =
            Caffeine.newBuilder().expireAfterWrite(ROW_LIFE).maximumSize(10_000).build();
    private final Masters redis;
    private final SaleScript read;
    private final SaleScript amend;

    public LiveSales(Masters redis) {
        this.redis = redis;
        read = new SaleScript(redis, "sale/read.lua");
        amend = new SaleScript(redis, "sale/amend.lua");
    }

    public Optional<LiveSale> find(long saleId) {
        return read.runWithoutWaiting(saleId, Map.of()).map(LiveSales::parse);
    }

    /** By id, those that are loaded. It takes one call to Redis for many sales of a partition. */
    public Map<Long, LiveSale> findAll(Collection<Long> saleIds) {
        var keysByPartition =
                saleIds.stream().collect(groupingBy(Partitions::of, mapping(id -> new SaleKeys(id).sale(), toList())));
        return keysByPartition.values().stream()
                .flatMap(keys -> Lists.partition(keys, SALES_PER_READ).stream())
                .map(keys -> redis.using(keys.getFirst(), master -> requireNonNull(master.run(READ_MANY, keys))))
                .flatMap(json -> Json.readList(json, LiveSale.class).stream())
                .collect(toMap(sale -> sale.row().id(), sale -> sale));
    }

    /** Brings a change of the row into Redis. A row that is older than Redis's changes nothing. */
    public Optional<LiveSale> amend(Sale sale) {
        var amendment = new Amendment(SaleFields.of(sale), sale.total(), SERIALS_PER_STEP);
        List<String> keys = SaleKeys.withSiblings(new SaleKeys(sale.id()).all(), sale);
        Optional<LiveSale> live;
        do {
            live = amend.run(keys, amendment).map(LiveSales::parse);
        } while (live.isPresent()
                && live.get().row().version().equals(sale.version())
                && live.get().total() < sale.total());
        return live;
    }

    /** The row from this instance's memory, which saves each batch of purchases a call to Redis. */
    public Optional<Sale> recentRow(long saleId) {
        return Optional.ofNullable(recentRows.getIfPresent(saleId)).or(() -> {
            Optional<Sale> row = row(saleId);
            row.ifPresent(sale -> recentRows.put(saleId, sale));
            return row;
        });
    }

    /** The row that Redis has. Its total may be from before a restock. */
    public Optional<Sale> row(long saleId) {
        String key = new SaleKeys(saleId).sale();
        return redis.using(key, master -> Optional.ofNullable(master.commands().hget(key, "row")))
                .map(json -> Json.read(json, Sale.class));
    }

    /** Whether Redis has nothing of the sale, not even the beginning of a rebuild. */
    public boolean isAbsent(long saleId) {
        String key = new SaleKeys(saleId).sale();
        return redis.using(key, master -> master.commands().exists(key) == 0);
    }

    /** The clock that sales open and end by. */
    public Instant now() {
        List<String> time =
                redis.using(TicketStreams.key(0), master -> master.commands().time());
        return Instant.ofEpochSecond(Long.parseLong(time.getFirst())).plusMillis(Long.parseLong(time.getLast()) / 1000);
    }

    public static LiveSale parse(String json) {
        return Json.read(json, LiveSale.class);
    }
}
