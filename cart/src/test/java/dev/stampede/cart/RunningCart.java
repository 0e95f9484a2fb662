package dev.stampede.cart;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestClient.Answer;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.boot.SpringApplication;

/**
 * The cart service on a real Redis, started once for all tests. Each test has a new buyer, and a stub catalog in which
 * products 1 to 200 are on sale at 100 cents times their id.
 */
abstract class RunningCart {

    static final StubService CATALOG = new StubService();
    static final TestClient VISITOR = new TestClient(Workspace.freePort());
    static final TestClient ORDER_SERVICE =
            VISITOR.withHeader(ServiceCredential.HEADER, Workspace.secret("cart/service-credential"));

    private static final AtomicLong lastBuyerId = new AtomicLong();

    static {
        SpringApplication.run(
                CartApplication.class,
                "--server.port=" + VISITOR.port(),
                "--stampede.secrets=" + Workspace.SECRETS.resolve("cart"),
                "--stampede.redis.port=" + TestRedis.SHARED.port(),
                "--stampede.services.catalog=" + CATALOG.address(),
                // With the shipped timeout, a stall of the machine would be an outage.
                "--stampede.timeouts.request=6s");
    }

    final long buyerId = lastBuyerId.incrementAndGet();
    final TestClient buyer = VISITOR.withToken(TestTokens.buyer(buyerId));
    final String cartKey = "cart:{" + buyerId + "}";
    final Map<Long, Offer> offers = new ConcurrentHashMap<>();

    @BeforeEach
    void fillTheCatalog() {
        LongStream.rangeClosed(1, 200).forEach(id -> offers.put(id, new Offer(id, "Product " + id, 100 * id, true)));
        CATALOG.reset();
        CATALOG.answer(request -> {
            List<Offer> known = Json.readList(request.body(), Long.class).stream()
                    .map(offers::get)
                    .filter(Objects::nonNull)
                    .toList();
            return new StubService.Response(200, Json.write(known));
        });
    }

    Answer add(long productId, int quantity) {
        return addAsync(productId, quantity).join();
    }

    CompletableFuture<Answer> addAsync(long productId, int quantity) {
        return buyer.sendAsync(
                "POST", "/api/cart/items", Map.of("productId", Long.toString(productId), "quantity", quantity));
    }

    Answer set(long productId, int quantity) {
        return buyer.send("PUT", "/api/cart/items/" + productId, Map.of("quantity", quantity));
    }

    Answer remove(long productId) {
        return buyer.send("DELETE", "/api/cart/items/" + productId, "");
    }

    /** As checkout reads them, which needs no catalog. */
    List<CartLine> lines() {
        Answer answer = ORDER_SERVICE.get(forBuyer("/internal/carts/{buyerId}")).expect(200);
        return Json.readList(answer.response().body(), CartLine.class);
    }

    String forBuyer(String path) {
        return path.replace("{buyerId}", Long.toString(buyerId));
    }

    long secondsToLive(long productId) {
        return redis().httl(cartKey, Long.toString(productId)).getFirst();
    }

    static RedisCommands<String, String> redis() {
        return TestRedis.SHARED.commands();
    }
}
