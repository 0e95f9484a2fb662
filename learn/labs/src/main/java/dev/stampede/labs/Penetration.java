package dev.stampede.labs;

import static io.lettuce.core.SetArgs.Builder.ex;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.PriceTable;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.redisson.api.RBloomFilter;

/** Requests for products that do not exist always miss the cache. */
final class Penetration implements Lab {
    private static final int REQUESTS = 1000;
    private static final int UNKNOWN = 1_000_000;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var table = new PriceTable(servers.mysql());
        RedisServer server = servers.redis();
        var redis = server.commands();
        IntConsumer plain = id -> {
            if (redis.get("plain:" + id) == null) {
                table.price(id).ifPresent(price -> redis.set("plain:" + id, price, ex(600)));
            }
        };
        IntConsumer marking = id -> {
            if (redis.get("marked:" + id) == null) {
                redis.set("marked:" + id, table.price(id).orElse("absent"), ex(600));
            }
        };
        RBloomFilter<Integer> known = server.redisson().getBloomFilter("known");
        known.tryInit(PriceTable.PRODUCTS, 0.01);
        known.add(table.prices().keySet());
        IntConsumer filtering = id -> {
            if (known.contains(id)) {
                plain.accept(id);
            }
        };

        results.heading("MySQL queries from %d requests for ten unknown ids".formatted(REQUESTS));
        results.broken("cache what exists", queries(table, plain, 10), n -> n == REQUESTS);
        results.right("cache \"absent\" too", queries(table, marking, 10), n -> n == 10);

        results.heading("The same when every id is another");
        redis.del(redis.keys("marked:*").toArray(String[]::new));
        results.broken("cache \"absent\" too", queries(table, marking, REQUESTS), n -> n == REQUESTS);
        results.right("ask a Bloom filter first", queries(table, filtering, REQUESTS), n -> n < REQUESTS / 20);
        results.fact("bytes in the filter", known.getSize() / 8);

        results.heading("Real products that the filter denies");
        results.right(
                "of " + PriceTable.PRODUCTS,
                IntStream.rangeClosed(1, PriceTable.PRODUCTS)
                        .filter(id -> !known.contains(id))
                        .count(),
                n -> n == 0);
    }

    private static int queries(PriceTable table, IntConsumer read, int differentIds) {
        return table.queriesDuring(
                () -> IntStream.range(0, REQUESTS).forEach(n -> read.accept(UNKNOWN + n % differentIds)));
    }
}
