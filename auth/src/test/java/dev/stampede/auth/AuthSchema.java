package dev.stampede.auth;

import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.Workspace;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** Auth's schema, which the test classes use one after another. */
final class AuthSchema {

    private AuthSchema() {}

    static FluentConfiguration empty() {
        String url = "jdbc:mysql://127.0.0.1:%d/stampede_auth?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(TestMySql.SHARED.port());
        FluentConfiguration flyway = Flyway.configure()
                .dataSource(url, "stampede_auth", Workspace.secret("auth/mysql-password"))
                .cleanDisabled(false);
        flyway.load().clean();
        return flyway;
    }
}
