package dev.stampede.common.servers;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Turns {@code STAMPEDE_MYSQL_URL}, {@code STAMPEDE_REDIS_URL} and the servers' CA into Spring's own settings. */
public final class ServerSettings implements EnvironmentPostProcessor {
    private static final String DRIVER = "spring.datasource.hikari.data-source-properties.";
    private static final String REDIS = "spring.data.redis.";

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        var settings = new HashMap<String, Object>();
        Optional<String> trustStore = given(environment, "stampede.server-ca-file")
                .map(TrustStore::read)
                .or(() -> given(environment, "stampede.server-ca"))
                .map(TrustStore::write);
        given(environment, "stampede.mysql.url").ifPresent(url -> addMySql(settings, url, trustStore));
        given(environment, "stampede.redis.url").ifPresent(url -> addRedis(settings, url, trustStore));
        if (environment.getSystemEnvironment().containsKey("STAMPEDE_REDIS_COPIES")) {
            settings.remove("stampede.redis.copies");
        }
        environment.getPropertySources().addFirst(new MapPropertySource("own servers", settings));
    }

    private static void addMySql(Map<String, Object> settings, String text, Optional<String> trustStore) {
        var url = ServerUrl.parse("STAMPEDE_MYSQL_URL", text, "mysql://db.example.com:3306");
        checkArgument(
                url.scheme().matches("(jdbc:)?mysql") && url.hosts().size() == 1,
                "STAMPEDE_MYSQL_URL must begin with mysql://, and name one host.");
        checkArgument(
                url.path().isEmpty(), "STAMPEDE_MYSQL_URL must name no database, because each service has its own.");
        checkArgument(
                url.query().matches("(?i)|sslMode=(DISABLED|REQUIRED|VERIFY_CA|VERIFY_IDENTITY)"),
                "The only option of STAMPEDE_MYSQL_URL is sslMode: VERIFY_IDENTITY, VERIFY_CA, REQUIRED or DISABLED.");
        settings.put("stampede.mysql.address", url.addresses(3306).getFirst());
        settings.put(
                DRIVER + "sslMode",
                url.query().isEmpty() ? "VERIFY_IDENTITY" : url.query().substring("sslMode=".length()));
        addAccount(settings, "spring.datasource.", url);
        trustStore.ifPresent(file -> settings.putAll(Map.of(
                DRIVER + "trustCertificateKeyStoreUrl",
                file,
                DRIVER + "trustCertificateKeyStorePassword",
                TrustStore.PASSWORD)));
    }

    private static void addRedis(Map<String, Object> settings, String text, Optional<String> trustStore) {
        var url = ServerUrl.parse("STAMPEDE_REDIS_URL", text, "rediss://cache.example.com:6379");
        checkArgument(url.query().isEmpty(), "STAMPEDE_REDIS_URL takes no options.");
        checkArgument(
                url.scheme().endsWith("-sentinel") || url.path().matches("0?"),
                "STAMPEDE_REDIS_URL can use only database 0.");
        addAccount(settings, REDIS, url);
        switch (url.scheme()) {
            case "redis", "rediss" -> {
                checkArgument(
                        url.hosts().size() == 1,
                        "For several hosts, begin STAMPEDE_REDIS_URL with rediss-sentinel:// or rediss-cluster://.");
                settings.put(REDIS + "host", url.hosts().getFirst().getHost());
                settings.put(REDIS + "port", url.hosts().getFirst().getPortOrDefault(6379));
            }
            case "redis-sentinel", "rediss-sentinel" -> {
                checkArgument(
                        !url.path().isEmpty(), "End STAMPEDE_REDIS_URL with the master's name, such as /mymaster.");
                settings.put(REDIS + "sentinel.nodes", String.join(",", url.addresses(26379)));
                settings.put(REDIS + "sentinel.master", url.path());
                settings.put(REDIS + "sentinel.username", "${spring.data.redis.username}");
                settings.put(REDIS + "sentinel.password", "${spring.data.redis.password}");
                settings.put("stampede.redis.copies", 1);
            }
            case "redis-cluster", "rediss-cluster" -> {
                settings.put(REDIS + "cluster.nodes", String.join(",", url.addresses(6379)));
                settings.put("stampede.redis.copies", 1);
            }
            default ->
                throw new IllegalArgumentException(
                        "STAMPEDE_REDIS_URL must begin with rediss://, rediss-sentinel:// or rediss-cluster://. Without TLS, write redis for rediss.");
        }
        if (url.scheme().startsWith("rediss")) {
            settings.put(REDIS + "ssl.enabled", true);
            trustStore.ifPresent(file -> settings.putAll(Map.of(
                    REDIS + "ssl.bundle",
                    "servers",
                    "spring.ssl.bundle.jks.servers.truststore.location",
                    file,
                    "spring.ssl.bundle.jks.servers.truststore.password",
                    TrustStore.PASSWORD)));
        }
    }

    /** Without one in the URL, each service signs in with its own. */
    private static void addAccount(Map<String, Object> settings, String prefix, ServerUrl url) {
        if (!url.password().isEmpty()) {
            settings.put(prefix + "username", url.username().isEmpty() ? "default" : url.username());
            settings.put(prefix + "password", url.password());
        }
    }

    private static Optional<String> given(ConfigurableEnvironment environment, String name) {
        return Optional.ofNullable(environment.getProperty(name)).filter(value -> !value.isBlank());
    }
}
