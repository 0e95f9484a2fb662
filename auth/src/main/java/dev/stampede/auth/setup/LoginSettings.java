package dev.stampede.auth.setup;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The built-in logins. A combination that would open the shop with a known password stops start-up.
 *
 * @param bind the address that the gateway listens on
 */
@ConfigurationProperties("stampede")
record LoginSettings(
        boolean demo,
        @Nullable String demoPassword,
        @Nullable String adminPassword,
        @Nullable String bind) {

    static final String PUBLISHED_PASSWORD = "stampede-demo";
    static final List<String> DEMO_BUYERS = List.of("alice", "bob");
    static final String ADMIN = "admin";

    LoginSettings {
        // Compose passes a variable that is not set as an empty one.
        demoPassword = Strings.emptyToNull(demoPassword);
        adminPassword = Strings.emptyToNull(adminPassword);
        bind = Strings.emptyToNull(bind);
    }

    /** The password of each built-in login. */
    Map<String, String> logins() {
        if (!demo) {
            return Map.of(ADMIN, requireOwnPassword("STAMPEDE_ADMIN_PASSWORD", adminPassword, "Outside demo mode"));
        }
        String shared = requireNonNullElse(demoPassword, PUBLISHED_PASSWORD);
        var logins = new HashMap<String, String>();
        DEMO_BUYERS.forEach(name -> logins.put(name, shared));
        logins.put(ADMIN, requireNonNullElse(adminPassword, shared));
        if (bind != null && !bind.matches("localhost|127\\.[0-9.]+|\\[?::1]?")) {
            String when = "STAMPEDE_BIND=" + bind + " opens the shop to other hosts, so";
            requireOwnPassword("STAMPEDE_DEMO_PASSWORD", shared, when);
            requireOwnPassword("STAMPEDE_ADMIN_PASSWORD", logins.get(ADMIN), when);
        }
        return logins;
    }

    private static String requireOwnPassword(String variable, @Nullable String password, String when) {
        if (password == null || password.equals(PUBLISHED_PASSWORD)) {
            throw new IllegalStateException(when + " " + variable + " must be set to a password of your own.");
        }
        return password;
    }
}
