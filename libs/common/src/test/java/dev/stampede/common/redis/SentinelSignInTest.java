package dev.stampede.common.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;

/** A real sentinel, with the shop's own settings and accounts. */
class SentinelSignInTest {

    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final int port = Workspace.freePort();
    private final Program sentinel = new Program(
                    "sentinel",
                    List.of(
                            Repository.ROOT.resolve("infra/redis/server").toString(),
                            "sentinel",
                            Workspace.folder("sentinel").toString(),
                            Workspace.SECRETS.resolve("redis").toString(),
                            "--bind",
                            "127.0.0.1",
                            "--port",
                            Integer.toString(port)))
            .with("FIRST_MASTER", "127.0.0.1 " + TestRedis.SHARED.port());

    @BeforeEach
    void startTheSentinel() {
        sentinel.start();
        await().until(() -> sentinel.log().contains("+monitor"));
    }

    @AfterEach
    void killTheSentinel() {
        sentinel.kill();
    }

    @Test
    void redissonFindsTheMasterWithAServicesOwnAccount() {
        TestRedis.SHARED.commands().set("catalog:found", "yes");
        RedissonClient redisson = Redissons.connect(settingsOf("catalog"), new DefaultSslBundleRegistry(), TIMEOUT);
        try {
            assertThat(redisson.<String>getBucket("catalog:found").get()).isEqualTo("yes");
        } finally {
            redisson.shutdown();
        }
    }

    private DataRedisProperties settingsOf(String service) {
        String password = Workspace.secret(service + "/redis-password");
        var sentinels = new DataRedisProperties.Sentinel();
        sentinels.setMaster("stampede");
        sentinels.setNodes(List.of("127.0.0.1:" + port));
        sentinels.setUsername(service);
        sentinels.setPassword(password);
        var settings = new DataRedisProperties();
        settings.setSentinel(sentinels);
        settings.setUsername(service);
        settings.setPassword(password);
        settings.setTimeout(TIMEOUT);
        return settings;
    }
}
