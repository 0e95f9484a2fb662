package dev.stampede.sandbox;

import dev.stampede.chassis.MySqlCheck;
import dev.stampede.chassis.PublicRoutes;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Starts the payment sandbox. */
@SpringBootApplication
@ConfigurationPropertiesScan
@Import(MySqlCheck.class)
public class SandboxApplication {

    public static void main(String[] args) {
        SpringApplication.run(SandboxApplication.class, args);
    }

    /** A post-processor runs before other beans are made, so the refusal comes before MySQL is touched. */
    @Bean
    static BeanFactoryPostProcessor onlyInDemoMode(Environment settings) {
        return _ -> {
            if (!settings.getRequiredProperty("stampede.demo", Boolean.class)) {
                throw new InvalidConfigurationPropertyValueException(
                        "stampede.demo",
                        false,
                        "The payment sandbox runs only in demo mode, because it lets anyone pay without money.");
            }
        };
    }

    /** WeChat's routes take the merchant's signature in place of a token. */
    @Bean
    PublicRoutes publicRoutes() {
        return PublicRoutes.of(
                "GET /v3/**",
                "POST /v3/**",
                "GET /sandbox",
                "GET /sandbox/h5",
                "POST /sandbox",
                "POST /sandbox/pay",
                "GET /sandbox/transactions/{orderId}");
    }
}
