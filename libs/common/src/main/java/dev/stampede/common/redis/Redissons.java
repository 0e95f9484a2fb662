package dev.stampede.common.redis;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.BaseConfig;
import org.redisson.config.BaseMasterSlaveServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;
import org.redisson.config.SubscriptionMode;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.boot.ssl.SslBundles;

/** Gives Redisson the servers and the account that Spring gives Lettuce. */
public final class Redissons {
    private static final int CONNECTIONS = 16;

    private Redissons() {}

    /** {@code lockLife} is how long a lock with no time limit of its own outlives a holder that was killed. */
    public static RedissonClient connect(DataRedisProperties redis, SslBundles certificates, Duration lockLife) {
        var config = new Config()
                .setUsername(redis.getUsername())
                .setPassword(redis.getPassword())
                .setCodec(StringCodec.INSTANCE)
                .setLazyInitialization(true)
                .setThreads(1)
                .setNettyThreads(2)
                .setLockWatchdogTimeout(lockLife.toMillis())
                // Our locks only save work, so losing one in a failover is better than waiting for replicas.
                .setCheckLockSyncedSlaves(false)
                .setSlavesSyncTimeout(100);
        if (redis.getSsl().getBundle() != null) {
            config.setSslTrustManagerFactory(certificates
                    .getBundle(redis.getSsl().getBundle())
                    .getManagers()
                    .getTrustManagerFactory());
        }
        int timeout = (int) requireNonNull(redis.getTimeout()).toMillis();
        servers(config, redis)
                .setSubscriptionsPerConnection(200)
                .setTimeout(timeout)
                .setConnectTimeout(2 * timeout)
                .setSubscriptionTimeout(2 * timeout)
                .setPingConnectionInterval(2000)
                .setReconnectionDelay(new ConstantDelay(Duration.ofMillis(250)))
                .setRetryAttempts(0);
        return Redisson.create(config);
    }

    private static BaseConfig<?> servers(Config config, DataRedisProperties redis) {
        if (redis.getCluster() != null) {
            return mastersOnly(config.useClusterServers()
                    .addNodeAddress(urls(redis, redis.getCluster().getNodes()))
                    .setScanInterval(1000)
                    .setCheckSlotsCoverage(false));
        }
        if (redis.getSentinel() != null) {
            return mastersOnly(config.useSentinelServers()
                    .addSentinelAddress(urls(redis, redis.getSentinel().getNodes()))
                    .setMasterName(redis.getSentinel().getMaster())
                    // Redisson does not use the nodes' user name for the sentinels.
                    .setSentinelUsername(redis.getSentinel().getUsername())
                    .setSentinelPassword(redis.getSentinel().getPassword())
                    .setScanInterval(1000)
                    .setCheckSentinelsList(false));
        }
        return config.useSingleServer()
                .setAddress(urls(
                        redis,
                        List.of(HostAndPort.fromParts(redis.getHost(), redis.getPort())
                                .toString()))[0])
                .setConnectionMinimumIdleSize(1)
                .setConnectionPoolSize(CONNECTIONS);
    }

    /** Left to itself, Redisson reads from replicas, which may be behind. */
    private static BaseConfig<?> mastersOnly(BaseMasterSlaveServersConfig<?> servers) {
        servers.setReadMode(ReadMode.MASTER);
        servers.setSubscriptionMode(SubscriptionMode.MASTER);
        servers.setMasterConnectionMinimumIdleSize(1);
        servers.setMasterConnectionPoolSize(CONNECTIONS);
        return servers;
    }

    private static String[] urls(DataRedisProperties redis, @Nullable List<String> nodes) {
        String scheme = redis.getSsl().isEnabled() ? "rediss://" : "redis://";
        return requireNonNull(nodes).stream().map(node -> scheme + node).toArray(String[]::new);
    }
}
