package dev.stampede.seckill;

import dev.stampede.chassis.Creations;
import dev.stampede.chassis.MySqlCheck;
import dev.stampede.chassis.Offers;
import dev.stampede.chassis.PublicRoutes;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.redis.Redissons;
import dev.stampede.common.servers.RedisCheck;
import org.redisson.api.RedissonClient;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Starts the seckill service. */
@SpringBootApplication
@ConfigurationPropertiesScan
@Import({MySqlCheck.class, Creations.class, Offers.class, RedisCheck.class})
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
    RedissonClient redisson(DataRedisProperties redis, SslBundles certificates, Timeouts timeouts) {
        return Redissons.connect(redis, certificates, timeouts.request().multipliedBy(2));
    }
}
