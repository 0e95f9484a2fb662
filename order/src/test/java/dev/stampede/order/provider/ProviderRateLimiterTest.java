package dev.stampede.order.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

class ProviderRateLimiterTest {

    private final LettuceConnectionFactory connections = connect();

    @AfterEach
    void disconnect() {
        connections.destroy();
    }

    @Test
    void instancesShareOneRateAndThoseWhoWouldWaitTooLongAreRefused() {
        List<ProviderRateLimiter> instances = List.of(onePerSecond(), onePerSecond());
        Instant start = Instant.now();

        for (int turn = 0; turn < 100; turn++) {
            Duration wait = instances.get(turn % 2).takeTurn(Duration.ofHours(1));
            assertThat(Instant.now().plus(wait)).isAfterOrEqualTo(start.plusSeconds(turn));
            assertThat(wait).isLessThanOrEqualTo(Duration.ofSeconds(turn));
        }

        assertThatThrownBy(() -> instances.getFirst().takeTurn(Duration.ofSeconds(5)))
                .hasMessageContaining("Too many");
        assertThat(instances.getFirst().takeTurn(Duration.ofHours(1))).isLessThanOrEqualTo(Duration.ofSeconds(100));
    }

    private ProviderRateLimiter onePerSecond() {
        return new ProviderRateLimiter(
                new StringRedisTemplate(connections), new ProviderSettings(1, Duration.ofSeconds(5)));
    }

    private static LettuceConnectionFactory connect() {
        var server = new RedisStandaloneConfiguration("127.0.0.1", TestRedis.SHARED.port());
        server.setPassword(TestRedis.SHARED.password());
        server.setDatabase(1); // Or the turns taken here would delay the calls of the running OrderService.
        var connections = new LettuceConnectionFactory(server);
        connections.start();
        return connections;
    }
}
