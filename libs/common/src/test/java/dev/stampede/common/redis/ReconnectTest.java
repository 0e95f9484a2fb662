package dev.stampede.common.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.testkit.Deadlines;
import dev.stampede.testkit.TestRedis;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Each kind of connection that a service has, with the shop's settings, on a Redis that is killed and started again. */
class ReconnectTest {

    private static final Duration TIMEOUT = Duration.ofMillis(2500);
    private static final Duration PROMISED = Duration.ofSeconds(2);

    private final TestRedis redis = TestRedis.SHARED;
    private ClientResources resources;
    private LettuceConnectionFactory lettuce;
    private Masters masters;
    private RedissonClient redisson;

    @BeforeEach
    void connect() {
        var configuration = new RedisClientConfiguration();
        var resourcesBuilder = ClientResources.builder();
        configuration.reconnectSoon(new Timeouts(TIMEOUT, TIMEOUT)).customize(resourcesBuilder);
        resources = resourcesBuilder.build();
        var options = ClientOptions.builder();
        configuration.failFast().customize(options);
        var server = new RedisStandaloneConfiguration("127.0.0.1", redis.port());
        server.setPassword(redis.password());
        lettuce = new LettuceConnectionFactory(
                server,
                LettuceClientConfiguration.builder()
                        .clientResources(resources)
                        .clientOptions(options.build())
                        .commandTimeout(TIMEOUT)
                        .build());
        lettuce.start();
        masters = configuration.masters(lettuce, 0);

        var properties = new DataRedisProperties();
        properties.setHost("127.0.0.1");
        properties.setPort(redis.port());
        properties.setPassword(redis.password());
        properties.setTimeout(TIMEOUT);
        redisson = Redissons.connect(properties, new DefaultSslBundleRegistry(), TIMEOUT);
    }

    @AfterEach
    void disconnect() {
        redisson.shutdown();
        masters.destroy();
        lettuce.destroy();
        resources.shutdown().syncUninterruptibly();
    }

    @Test
    void aConnectionThatBrokeWhileUnusedDoesNotFailItsNextUser() {
        pingEachPartition();

        restartRedis();

        assertThat(pingEachPartition()).hasSize(Partitions.USUAL).containsOnly("PONG");
    }

    @Test
    void aScriptThatFailsLeavesTheSharedConnectionOpen() {
        String key = TicketStreams.key(0);
        Master shared = masters.using(key, master -> master);

        for (String mistake : List.of("typo", "wrong type")) {
            assertThatThrownBy(() -> masters.using(
                            key, master -> master.run(LuaScript.of("mistakes.lua"), List.of(key), mistake)))
                    .isInstanceOf(LuaScriptException.class);
        }

        assertThat(shared.commands().del(key)).isEqualTo(1);
    }

    @Test
    void sharedAndPooledConnectionsAndSubscriptionsAreBackWithinTwoSeconds() {
        var heard = new AtomicInteger();
        redisson.getTopic("reconnect").addListener(String.class, (_, _) -> heard.incrementAndGet());
        Deadlines.keptBy(() -> {
            useLettuceAndAllOfRedissonsPool();

            restartRedis();

            heard.set(0);
            Deadlines.within(
                    PROMISED,
                    () -> await().ignoreExceptions().until(() -> {
                        useLettuceAndAllOfRedissonsPool();
                        redis.commands().publish("reconnect", "hello");
                        return heard.get() > 0;
                    }));
        });
    }

    private void restartRedis() {
        redis.kill();
        redis.start();
    }

    private List<String> pingEachPartition() {
        return IntStream.range(0, Partitions.USUAL)
                .mapToObj(partition -> masters.using(
                        TicketStreams.key(partition),
                        master -> master.commands().ping()))
                .toList();
    }

    private void useLettuceAndAllOfRedissonsPool() {
        new StringRedisTemplate(lettuce).hasKey("reconnect");
        IntStream.range(0, 64)
                .mapToObj(_ -> redisson.getBucket("reconnect").isExistsAsync().toCompletableFuture())
                .toList()
                .forEach(reply -> assertThat(reply.join()).isFalse());
    }
}
