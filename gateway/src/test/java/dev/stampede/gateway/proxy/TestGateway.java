package dev.stampede.gateway.proxy;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.gateway.GatewayApplication;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;

/** Starts a real gateway in front of stubs. */
final class TestGateway {

    static final String SAVED_BLOCK_LIST = "rate:{rate}:blocked";

    private TestGateway() {}

    /** The stubs need not play auth, because Redis says that nobody is blocked. */
    static ConfigurableApplicationContext start(int port, String instances, Map<String, Object> ownSettings) {
        TestRedis.SHARED
                .commands()
                .hset(
                        SAVED_BLOCK_LIST,
                        Map.of("version", "0", "list", Json.write(new BlockList(0, Set.of(), Map.of()))));
        return startOnRedisAsItIs(port, instances, ownSettings);
    }

    /** {@code instances} are the addresses of every service that {@code ownSettings} does not name. */
    static ConfigurableApplicationContext startOnRedisAsItIs(
            int port, String instances, Map<String, Object> ownSettings) {
        Map<String, Object> settings = new HashMap<>();
        serviceSettings().forEach(name -> settings.put(name, instances));
        settings.put("server.port", port);
        settings.put("management.server.port", Workspace.freePort());
        settings.put("stampede.secrets", Workspace.SECRETS.resolve("gateway"));
        settings.put("stampede.redis.port", TestRedis.SHARED.port());
        settings.put("stampede.rehearsal", "0s");
        settings.putAll(ownSettings);
        return SpringApplication.run(
                GatewayApplication.class,
                settings.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new));
    }

    /** All of them, so that this gateway calls no shop that is running on the default ports. */
    private static List<String> serviceSettings() {
        var defaults = new YamlPropertiesFactoryBean();
        defaults.setResources(new ClassPathResource("stampede-common.yaml"));
        return defaults.getObject().stringPropertyNames().stream()
                .filter(name -> name.startsWith("stampede.services."))
                .toList();
    }
}
