package dev.stampede.order;

import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;

/**
 * The order service, started once inside the test JVM. Redis and MySQL are real; the services that it calls are stubs.
 * All tests share it, so each test makes its own buyers, products and sales with {@link #newId()}.
 */
public final class OrderService {

    public static final OrderService SHARED = new OrderService();

    public final SeckillStub seckill = new SeckillStub();
    public final AuthStub auth = new AuthStub();
    public final CartStub cart = new CartStub();
    public final CatalogStub catalog = new CatalogStub();
    public final ProviderStub provider = new ProviderStub();

    /** Starts above the ids of the demo's products. */
    private final AtomicLong lastId = new AtomicLong(1000);

    private final URI address = URI.create("http://127.0.0.1:" + Workspace.freePort());
    private final ApplicationContext context;

    private OrderService() {
        context = SpringApplication.run(
                OrderApplication.class,
                "--server.port=" + address.getPort(),
                "--stampede.secrets=" + Workspace.SECRETS.resolve("order"),
                "--stampede.mysql.port=" + TestMySql.SHARED.port(),
                "--stampede.redis.port=" + TestRedis.SHARED.port(),
                // Demo mode sends the provider's calls to the sandbox's address, and never to WeChat Pay.
                "--stampede.demo=true",
                "--stampede.services.pay-sandbox=" + provider.address(),
                "--stampede.services.seckill=" + seckill.address(),
                "--stampede.services.auth=" + auth.address(),
                "--order.webhooks.allow-private-addresses=true",
                "--stampede.services.cart=" + cart.address(),
                "--stampede.services.catalog=" + catalog.address(),
                // Most payment tests wait for the poller several times.
                "--order.polling.ask-redis-every=50ms",
                "--order.polling.ask-mysql-every=200ms",
                "--order.polling.refill-in-full-every=2s",
                // With the shipped timeouts, a stall of the machine would look like an outage.
                "--stampede.timeouts.request=20s",
                "--stampede.provider.timeout=20s",
                "--spring.datasource.hikari.connection-timeout=20000",
                // Redis and MySQL end together with the JVM, so a graceful shutdown would only wait for them.
                "--spring.main.register-shutdown-hook=false");
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    /** A number that no other test uses, for a buyer, a product or a sale. */
    public long newId() {
        return lastId.incrementAndGet();
    }

    /** Somebody who is not signed in. */
    public Client asVisitor() {
        return new Client(address, Map.of());
    }

    public Client asBuyer(long buyerId) {
        return asVisitor().signedIn(buyerId, AccessTokens.BUYER_ROLE);
    }

    public Client asAdmin() {
        return asVisitor().signedIn(1, AccessTokens.ADMIN_ROLE);
    }

    /** Another of the shop's services, which may call the {@code /internal} routes. */
    public Client asService() {
        return asVisitor().withHeader(ServiceCredential.HEADER, Workspace.secret("order/service-credential"));
    }

    /** Runs a statement in the service's schema, and returns the first column of its rows. */
    public List<String> sql(String statement, Object... values) {
        return TestMySql.SHARED.query("order", statement, values);
    }

    /** Waits for what the service does in the background. */
    public static ConditionFactory soon() {
        return Awaitility.await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }
}
