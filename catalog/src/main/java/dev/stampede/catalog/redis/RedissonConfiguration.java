package dev.stampede.catalog.redis;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class RedissonConfiguration {

    /** Redisson is here for locks, the Bloom filter and pub/sub; everything else goes through Lettuce. */
    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(DataRedisProperties redis) {
        int timeout = (int) requireNonNull(redis.getTimeout()).toMillis();
        var config = new Config()
                .setPassword(redis.getPassword())
                .setCodec(StringCodec.INSTANCE)
                .setLazyInitialization(true)
                .setThreads(1)
                .setNettyThreads(2);
        config.useSingleServer()
                .setAddress("redis://" + redis.getHost() + ":" + redis.getPort())
                .setConnectionMinimumIdleSize(1)
                .setConnectionPoolSize(16)
                .setSubscriptionsPerConnection(200)
                .setTimeout(timeout)
                .setConnectTimeout(2 * timeout)
                .setSubscriptionTimeout(2 * timeout)
                .setReconnectionDelay(new ConstantDelay(Duration.ofMillis(250)))
                .setRetryAttempts(0);
        return Redisson.create(config);
    }
}
