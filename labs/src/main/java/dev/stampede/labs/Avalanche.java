package dev.stampede.labs;

import dev.stampede.labs.desk.Desk;
import dev.stampede.labs.desk.Lab;
import dev.stampede.labs.desk.Race;
import dev.stampede.labs.desk.Results;
import dev.stampede.labs.desk.Shelf;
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
    public void run(Desk desk, Results results) throws Exception {
        JdbcClient sql = desk.mysql();
        var shelf = new Shelf(sql);
        var redis = desk.redis().commands();
        Runnable readAll = () -> IntStream.rangeClosed(1, Shelf.PRODUCTS)
                .filter(id -> redis.get("price:" + id) == null)
                .forEach(id -> redis.set("price:" + id, shelf.price(id).orElseThrow()));

        results.heading("MySQL queries to read %d products, as the first entry expires".formatted(Shelf.PRODUCTS));
        skipToTheFirstExpiry(redis, () -> TEN_MINUTES);
        results.broken("each lasts ten minutes", shelf.queriesDuring(readAll), n -> n == Shelf.PRODUCTS);
        var random = new Random(1);
        skipToTheFirstExpiry(redis, () -> (long) (TEN_MINUTES * random.nextDouble(0.8, 1.2)));
        results.right(
                "ten minutes, give or take a fifth",
                shelf.queriesDuring(readAll),
                n -> n > 0 && n < Shelf.PRODUCTS / 5);

        results.heading("The same on an empty Redis");
        redis.flushall();
        results.broken("readers fill it", shelf.queriesDuring(readAll), n -> n == Shelf.PRODUCTS);
        redis.flushall();
        results.right(
                "warmed up first",
                shelf.queriesDuring(() -> {
                    shelf.prices().forEach((id, price) -> redis.set("price:" + id, price));
                    readAll.run();
                }),
                n -> n == 1);

        results.heading("Queries at once, from %d readers who have no Redis".formatted(READERS));
        results.broken("each goes to MySQL", mostAtOnce(sql, READERS), n -> n == READERS);
        results.right("a semaphore lets %d through".formatted(BOUND), mostAtOnce(sql, BOUND), n -> n == BOUND);
    }

    /** Fills the cache as if that had been one shortest life ago. */
    private static void skipToTheFirstExpiry(RedisCommands<String, String> redis, LongSupplier life) {
        long[] lives = LongStream.generate(life).limit(Shelf.PRODUCTS).sorted().toArray();
        long loadedAt = System.currentTimeMillis() + 500 - lives[0];
        for (int id = 1; id <= Shelf.PRODUCTS; id++) {
            redis.set("price:" + id, "100", SetArgs.Builder.pxAt(loadedAt + lives[id - 1]));
        }
        Race.until(() -> redis.exists("price:1") == 0);
    }

    /** Each query holds on until as many are under way as can be, as slow ones would. */
    private static int mostAtOnce(JdbcClient sql, int permits) {
        var gate = new Semaphore(permits);
        var inside = new AtomicInteger();
        var most = new AtomicInteger();
        Race.winners(READERS, _ -> {
            gate.acquireUninterruptibly();
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            sql.sql("SELECT price FROM products").query(String.class).list();
            Race.until(() -> most.get() == permits);
            inside.decrementAndGet();
            gate.release();
            return true;
        });
        return most.get();
    }
}
