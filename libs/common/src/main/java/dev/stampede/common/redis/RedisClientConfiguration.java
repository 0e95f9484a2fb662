package dev.stampede.common.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.stampede.common.calls.Timeouts;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.Delay;
import io.netty.util.HashedWheelTimer;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Makes Lettuce fail at once while Redis is away, and find it, or its successor, soon after. */
@AutoConfiguration
@ConditionalOnClass(LettuceClientOptionsBuilderCustomizer.class)
class RedisClientConfiguration {
    @Bean
    LettuceClientOptionsBuilderCustomizer failFast() {
        return options -> options.disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .requestQueueSize(10_000);
    }

    @Bean
    ClientResourcesBuilderCustomizer reconnectSoon(Timeouts timeouts) {
        return resources -> resources
                // The timer wakes at every tick, even when idle. A reconnect waits for the next tick.
                .timer(new HashedWheelTimer(new DefaultThreadFactory("lettuce-timer", true), 250, MILLISECONDS))
                .reconnectDelay(Delay.constant(Duration.ofMillis(100)))
                .nettyCustomizer(
                        StallGuard.after(timeouts.request().multipliedBy(4).dividedBy(5)))
                .commandLatencyRecorder(CommandLatencyRecorder.disabled());
    }

    @Bean
    Masters masters(LettuceConnectionFactory settings, @Value("${stampede.redis.copies}") int copies) {
        return new Masters(settings, copies);
    }
}
