package dev.stampede.seckill;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A whole seckill service on real Redis and MySQL, for one test class. Auth, the catalog and order are stubs. */
abstract class RunningSeckill {

    static final TestClient VISITOR = new TestClient(Workspace.freePort());
    static final TestClient ADMIN = VISITOR.withToken(TestTokens.admin(1));
    static final TestClient SERVICE =
            VISITOR.withHeader(ServiceCredential.HEADER, Workspace.secret("seckill/service-credential"));
    static final StubService AUTH = new StubService();
    static final StubService CATALOG = new StubService();
    static final StubService ORDER = new StubService();

    private static final AtomicLong blockListVersion = new AtomicLong();
    private static ConfigurableApplicationContext seckill;

    @BeforeAll
    static void start() {
        TestRedis.SHARED.wipe();
        nameEveryProduct("茶");
        haveNoOrders();
        blockOnly();
        run();
    }

    static void restartAfter(Runnable whileItIsDown) {
        seckill.close();
        whileItIsDown.run();
        run();
    }

    private static void run() {
        seckill = SpringApplication.run(
                SeckillApplication.class,
                "--server.port=" + VISITOR.port(),
                "--stampede.demo=false",
                "--stampede.fault-buttons=true",
                "--stampede.secrets=" + Workspace.SECRETS.resolve("seckill"),
                "--stampede.mysql.port=" + TestMySql.SHARED.port(),
                "--stampede.redis.port=" + TestRedis.SHARED.port(),
                "--stampede.timeouts.request=10s",
                "--stampede.services.auth=" + AUTH.address(),
                "--stampede.services.catalog=" + CATALOG.address(),
                "--stampede.services.order=" + ORDER.address());
    }

    /** The other tests make sales with the same ids. */
    @AfterAll
    static void stop() {
        seckill.close();
        TestRedis.SHARED.wipe();
        TestMySql.SHARED.query("seckill", "DELETE FROM sales");
    }

    static void nameEveryProduct(String name) {
        CATALOG.answer(request -> new StubService.Response(
                200,
                Json.write(Json.readList(request.body(), Long.class).stream()
                        .map(id -> new Offer(id, name, 100, true))
                        .toList())));
    }

    static void blockOnly(Long... accountIds) {
        var list = new BlockList(blockListVersion.incrementAndGet(), Set.of(accountIds), Map.of());
        AUTH.answer(request -> request.uri().endsWith("knownVersion=" + list.version())
                ? new StubService.Response(204, "")
                : new StubService.Response(200, Json.write(list)));
    }

    static void haveNoOrders() {
        ORDER.answer(request -> {
            if (request.uri().contains("/fence")) {
                return new StubService.Response(200, "{\"raised\": true, \"epoch\": 0}");
            }
            return new StubService.Response(
                    request.uri().contains("/tally") ? 503 : 200,
                    request.uri().matches(".*/(tickets|allocations|stock-levels).*") ? "[]" : "{}");
        });
    }
}
