package dev.stampede.labs;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.PriceTable;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.Results;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Many entries are missing at the same moment: they expired together, or Redis is new, or it is gone. */
final class Avalanche implements Lab {
    private static final long TEN_MINUTES = 600_000;
    private static final int READERS = 30;
    private static final int BOUND = 4;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        JdbcClient sql = servers.mysql();
        var table = new PriceTable(sql);
        var redis = servers.redis().commands();
        Runnable readAll = () -> IntStream.rangeClosed(1, PriceTable.PRODUCTS)
                .filter(id -> redis.get("price:" + id) == null)
                .forEach(id -> redis.set("price:" + id, table.price(id).orElseThrow()));

        results.heading("MySQL queries to read %d products, as the first entry expires".formatted(PriceTable.PRODUCTS));
        skipToTheFirstExpiry(redis, () -> TEN_MINUTES);
        results.broken("each lasts ten minutes", table.queriesDuring(readAll), n -> n == PriceTable.PRODUCTS);
        var random = new Random(1);
        skipToTheFirstExpiry(redis, () -> (long) (TEN_MINUTES * random.nextDouble(0.8, 1.2)));
        results.right(
                "ten minutes, give or take a fifth",
                table.queriesDuring(readAll),
                n -> n > 0 && n < PriceTable.PRODUCTS / 5);

        results.heading("The same on an empty Redis");
        redis.flushall();
        results.broken("readers fill it", table.queriesDuring(readAll), n -> n == PriceTable.PRODUCTS);
        redis.flushall();
        results.right(
                "warmed up first",
                table.queriesDuring(() -> {
                    table.prices().forEach((id, price) -> redis.set("price:" + id, price));
                    readAll.run();
                }),
                n -> n == 1);

        results.heading("Queries at once, from %d readers who have no Redis".formatted(READERS));
        results.broken("each goes to MySQL", mostAtOnce(sql, READERS), n -> n == READERS);
        results.right("a semaphore lets %d through".formatted(BOUND), mostAtOnce(sql, BOUND), n -> n == BOUND);
    }

    /** Fills the cache with expiry times shifted so that the first entry expires now. */
    private static void skipToTheFirstExpiry(RedisCommands<String, String> redis, LongSupplier life) {
        long[] lives =
                LongStream.generate(life).limit(PriceTable.PRODUCTS).sorted().toArray();
        long loadedAt = System.currentTimeMillis() + 500 - lives[0];
        for (int id = 1; id <= PriceTable.PRODUCTS; id++) {
            redis.set("price:" + id, "100", SetArgs.Builder.pxAt(loadedAt + lives[id - 1]));
        }
        Race.waitUntil(() -> redis.exists("price:1") == 0);
    }

    /** Simulates slow queries: each keeps its permit until all permits are in use. */
    private static int mostAtOnce(JdbcClient sql, int permits) {
        var semaphore = new Semaphore(permits);
        var inside = new AtomicInteger();
        var most = new AtomicInteger();
        Race.winners(READERS, _ -> {
            semaphore.acquireUninterruptibly();
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            sql.sql("SELECT price FROM products").query(String.class).list();
            Race.waitUntil(() -> most.get() == permits);
            inside.decrementAndGet();
            semaphore.release();
            return true;
        });
        return most.get();
    }
}
