package dev.stampede.seckill;

import dev.stampede.chassis.PublicRoutes;
import dev.stampede.common.calls.Timeouts;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.context.annotation.Bean;

/** Starts the seckill service. */
@SpringBootApplication
@ConfigurationPropertiesScan
public class SeckillApplication {

    public static void main(String[] args) {
        SpringApplication.run(SeckillApplication.class, args);
    }

    @Bean
    PublicRoutes publicRoutes() {
        return PublicRoutes.of("GET /api/sales", "GET /api/sales/{id}");
    }

    /** Redisson is here for its locks; everything else goes through Lettuce. */
    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(DataRedisProperties redis, Timeouts timeouts) {
        var config = new Config()
                .setPassword(redis.getPassword())
                .setCodec(StringCodec.INSTANCE)
                .setLazyInitialization(true)
                .setThreads(1)
                .setNettyThreads(2)
                // How long the lock of a killed instance outlives it.
                .setLockWatchdogTimeout(timeouts.request().multipliedBy(2).toMillis());
        config.useSingleServer()
                .setAddress("redis://" + redis.getHost() + ":" + redis.getPort())
                .setConnectionMinimumIdleSize(1)
                .setConnectionPoolSize(8)
                .setRetryAttempts(1);
        return Redisson.create(config);
    }
}
