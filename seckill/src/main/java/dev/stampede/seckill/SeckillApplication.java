package dev.stampede.seckill;

import dev.stampede.chassis.Creations;
import dev.stampede.chassis.MySqlCheck;
import dev.stampede.chassis.PublicRoutes;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.redis.Masters;
import dev.stampede.common.redis.Redissons;
import dev.stampede.common.servers.RedisCheck;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import org.redisson.api.RedissonClient;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Starts the seckill service. */
@SpringBootApplication
@ConfigurationPropertiesScan
@EnableConfigurationProperties(Partitions.class)
@Import({MySqlCheck.class, Creations.class})
public class SeckillApplication {

    public static void main(String[] args) {
        SpringApplication.run(SeckillApplication.class, args);
    }

    @Bean
    LedgerApi ledger(ServiceClients clients) {
        return clients.create(LedgerApi.class);
    }

    @Bean
    @ConditionalOnExpression(RedisCheck.OWN_REDIS)
    RedisCheck redisCheck(Masters redis, Partitions partitions, Environment settings) {
        return new RedisCheck(
                redis, partitions.all().mapToObj(TicketStreams::key).toList(), settings);
    }

    @Bean
    PublicRoutes publicRoutes() {
        return PublicRoutes.of("GET /api/sales", "GET /api/sales/{id}", "GET /api/sales/{id}/events");
    }

    /** Redisson is here for its locks; everything else goes through Lettuce. */
    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(DataRedisProperties redis, SslBundles certificates, Timeouts timeouts) {
        return Redissons.connect(redis, certificates, timeouts.request().multipliedBy(2));
    }
}
