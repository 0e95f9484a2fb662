package dev.stampede.order;

import dev.stampede.chassis.MySqlCheck;
import dev.stampede.chassis.PublicRoutes;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.order.payment.CallbackController;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Starts the order service. */
@SpringBootApplication
@ConfigurationPropertiesScan
@EnableConfigurationProperties(Partitions.class)
@Import({MySqlCheck.class, OutboxRelay.class})
public class OrderApplication {

    public static void main(String[] args) {
        SpringApplication.run(OrderApplication.class, args);
    }

    @Bean
    PublicRoutes publicRoutes() {
        return PublicRoutes.of(
                "POST " + CallbackController.PATH, "GET /api/inventory", "GET /api/inventory/{productId}");
    }
}
