package dev.stampede.labs;

import static io.lettuce.core.SetArgs.Builder.ex;

import dev.stampede.labs.desk.Desk;
import dev.stampede.labs.desk.Lab;
import dev.stampede.labs.desk.RedisServer;
import dev.stampede.labs.desk.Results;
import dev.stampede.labs.desk.Shelf;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.redisson.api.RBloomFilter;

/** Requests for products that do not exist always miss the cache. */
final class Penetration implements Lab {
    private static final int REQUESTS = 1000;
    private static final int UNKNOWN = 1_000_000;

    @Override
    public void run(Desk desk, Results results) throws Exception {
        var shelf = new Shelf(desk.mysql());
        RedisServer server = desk.redis();
        var redis = server.commands();
        IntConsumer plain = id -> {
            if (redis.get("plain:" + id) == null) {
                shelf.price(id).ifPresent(price -> redis.set("plain:" + id, price, ex(600)));
            }
        };
        IntConsumer marking = id -> {
            if (redis.get("marked:" + id) == null) {
                redis.set("marked:" + id, shelf.price(id).orElse("absent"), ex(600));
            }
        };
        RBloomFilter<Integer> known = server.redisson().getBloomFilter("known");
        known.tryInit(Shelf.PRODUCTS, 0.01);
        known.add(shelf.prices().keySet());
        IntConsumer filtering = id -> {
            if (known.contains(id)) {
                plain.accept(id);
            }
        };

        results.heading("MySQL queries from %d requests for ten unknown ids".formatted(REQUESTS));
        results.broken("cache what exists", queries(shelf, plain, 10), n -> n == REQUESTS);
        results.right("cache \"absent\" too", queries(shelf, marking, 10), n -> n == 10);

        results.heading("The same when every id is another");
        redis.del(redis.keys("marked:*").toArray(String[]::new));
        results.broken("cache \"absent\" too", queries(shelf, marking, REQUESTS), n -> n == REQUESTS);
        results.right("ask a Bloom filter first", queries(shelf, filtering, REQUESTS), n -> n < REQUESTS / 20);
        results.fact("bytes in the filter", known.getSize() / 8);

        results.heading("Real products that the filter denies");
        results.right(
                "of " + Shelf.PRODUCTS,
                IntStream.rangeClosed(1, Shelf.PRODUCTS)
                        .filter(id -> !known.contains(id))
                        .count(),
                n -> n == 0);
    }

    private static int queries(Shelf shelf, IntConsumer read, int differentIds) {
        return shelf.queriesDuring(
                () -> IntStream.range(0, REQUESTS).forEach(n -> read.accept(UNKNOWN + n % differentIds)));
    }
}
