package dev.stampede.catalog.redis;

import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.redis.Redissons;
import org.redisson.api.RedissonClient;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class RedissonConfiguration {
    /** Redisson is here for locks, the Bloom filter and pub/sub; everything else goes through Lettuce. */
    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(DataRedisProperties redis, SslBundles certificates, Timeouts timeouts) {
        return Redissons.connect(redis, certificates, timeouts.request());
    }
}
