package dev.stampede.auth;

import dev.stampede.auth.setup.CheckModeCommand;
import dev.stampede.chassis.MySqlCheck;
import dev.stampede.chassis.PublicRoutes;
import dev.stampede.chassis.outbox.OutboxRelay;
import java.io.IOException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Starts the auth service. */
@SpringBootApplication
@ConfigurationPropertiesScan
@Import({MySqlCheck.class, OutboxRelay.class})
public class AuthApplication {

    public static void main(String[] args) throws IOException {
        if (args.length > 0 && args[0].equals(CheckModeCommand.NAME)) {
            System.exit(CheckModeCommand.run(args));
        }
        SpringApplication.run(AuthApplication.class, args);
    }

    @Bean
    PublicRoutes publicRoutes() {
        return PublicRoutes.of(
                "POST /api/auth/register",
                "POST /api/auth/login",
                "POST /api/auth/refresh",
                "POST /api/auth/logout",
                "POST /api/auth/forgot",
                "POST /api/auth/reset",
                "POST /api/auth/email/confirm",
                "GET /api/auth/demo",
                "GET /.well-known/jwks.json");
    }
}
