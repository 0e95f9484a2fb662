package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.testkit.Deadlines;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeEach;

/** Two instances on one Redis and one MySQL, started once for all tests. Each test begins with no faults. */
abstract class TwoInstances {

    /** With the shipped timeouts, a stall of the machine is an outage, and causes queries that the tests count. */
    static final Duration PATIENCE = Duration.ofSeconds(8);

    /** Part of every query for whole products. The background jobs read fewer columns. */
    static final String PRODUCT_QUERY = "on_sale,views FROM products";

    static final OrderStub ORDER = new OrderStub();
    static final Instance A = new Instance();
    static final Instance B = new Instance();
    static final List<Instance> BOTH = List.of(A, B);
    static final int READINESS_WITHOUT_REDIS;

    static {
        String[] patient = {
            "--catalog.cache.redis-timeout=" + PATIENCE,
            "--stampede.timeouts.request=" + PATIENCE,
            "--spring.datasource.hikari.connection-timeout=" + PATIENCE.toMillis(),
            "--catalog.cache.lease=" + PATIENCE
        };
        A.start(ORDER, patient);
        B.redis.cut();
        B.start(ORDER, patient);
        READINESS_WITHOUT_REDIS = B.get("/actuator/health/readiness").status();
    }

    @BeforeEach
    void restoreEverything() {
        TestRedis.SHARED.start();
        ORDER.down = false;
        for (Instance instance : BOTH) {
            instance.mysql.restore();
            instance.redis.restore();
        }
        BOTH.forEach(Instance::awaitRedis);
        awaitNoEvictions();
        // An editor that was cut off may have left it, and then no price would be cached.
        redis().del(RedisKeys.PRICES_LOCK);
        forgetRequests();
    }

    static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }

    /** For a test with a deadline. Each try begins with no faults. */
    void trial(Runnable test) {
        Deadlines.keptBy(() -> {
            restoreEverything();
            test.run();
        });
    }

    static void withinASecond(Callable<Boolean> condition) {
        Deadlines.within(Duration.ofSeconds(1), () -> soon().until(condition));
    }

    static RedisCommands<String, String> redis() {
        return TestRedis.SHARED.commands();
    }

    static List<String> sql(String statement, Object... values) {
        return TestMySql.SHARED.query("catalog", statement, values);
    }

    /** Both instances may be at the same rows, and the slower one is done only when it looks for more. */
    static void awaitSecondDeletes() {
        awaitNoEvictions();
        String look = "FROM evictions ORDER BY";
        long byA = A.mysql.count(look);
        long byB = B.mysql.count(look);
        soon().until(() -> A.mysql.count(look) > byA && B.mysql.count(look) > byB);
    }

    private static void awaitNoEvictions() {
        soon().until(() -> sql("SELECT id FROM evictions").isEmpty());
    }

    /** A product at 100 cents, whose creation has no more evictions to cause. */
    static long settledProduct(String name) {
        long id = A.create(name);
        awaitSecondDeletes();
        return id;
    }

    /** Has Redis expire an entry, late enough that the instances' copies are old by then too. */
    static void expire(String key) {
        assertThat(redis().pexpire(key, 600)).as("%s was cached", key).isTrue();
        soon().until(() -> redis().exists(key) == 0);
    }

    static void forgetRequests() {
        BOTH.forEach(instance -> List.of(instance.mysql, instance.redis).forEach(FaultProxy::forget));
    }

    static long queries(String text) {
        return A.mysql.count(text) + B.mysql.count(text);
    }

    static String productQuery(long id) {
        return PRODUCT_QUERY + " WHERE id=" + id;
    }

    static Instance either(long turn) {
        return turn % 2 == 0 ? A : B;
    }
}
