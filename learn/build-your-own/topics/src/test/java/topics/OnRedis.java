package topics;

import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** The course's Redis, and a key that no other test has. */
abstract class OnRedis {

    static StringRedisTemplate redis;
    private static LettuceConnectionFactory connections;

    final String key = "topic:" + UUID.randomUUID();

    @BeforeAll
    static void connect() {
        String url = System.getenv().getOrDefault("SPRING_DATA_REDIS_URL", "redis://:learner@127.0.0.1:7379");
        connections = new LettuceConnectionFactory(LettuceConnectionFactory.createRedisConfiguration(url));
        connections.start();
        redis = new StringRedisTemplate(connections);
    }

    @AfterAll
    static void disconnect() {
        connections.destroy();
    }

    /** The results of {@code count} calls, 50 of them at a time. */
    static <T> List<T> atOnce(int count, IntFunction<T> call) {
        return IntStream.range(0, count)
                .boxed()
                .gather(Gatherers.mapConcurrent(50, call::apply))
                .toList();
    }
}
