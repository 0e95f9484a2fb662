package dev.stampede.common.redis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.data.redis.RedisSystemException;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConverters;

/** Finds the Redis server that is the master of a key, and keeps one shared connection for each cluster slot. */
public final class Masters implements DisposableBean {
    private final Map<Integer, CompletableFuture<Master>> bySlot = new ConcurrentHashMap<>();
    private final LettuceConnectionFactory settings;
    private final RedisClient client;
    private final int copies;

    public Masters(LettuceConnectionFactory settings, int copies) {
        this.settings = settings;
        this.copies = copies;
        client = RedisClient.create(settings.getRequiredNativeClient().getResources());
        // WAIT covers only the writes of its own connection. After a silent reconnect it would confirm nothing.
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .sslOptions(settings.getRequiredNativeClient().getOptions().getSslOptions())
                .requestQueueSize(10_000)
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(Duration.ofSeconds(1))
                        .build())
                .build());
    }

    /** A connection that is not shared. The caller closes it. */
    public Master connect(String key) {
        return new Master(client.connect(addressOf(key)), key, copies);
    }

    /**
     * Runs {@code work} on the shared connection of the key's slot. A failure closes it, and the next caller gets a new one.
     * A {@link LuaScriptException} does not close it: the server is fine, and closing would fail the calls of other threads.
     */
    public <T> T using(String key, Function<Master, T> work) {
        int slot = SlotHash.getSlot(key);
        var connecting =
                bySlot.compute(slot, (_, known) -> known == null || isBroken(known) ? reconnect(key, known) : known);
        try {
            return work.apply(connecting.join());
        } catch (RedisException | CompletionException failure) {
            if (bySlot.remove(slot, connecting) && !connecting.isCompletedExceptionally()) {
                connecting.join().close();
            }
            throw new RedisSystemException("Redis failed", failure);
        }
    }

    /** A connection that broke while nobody used it must not fail its next user, who may come long after Redis is back. */
    private static boolean isBroken(CompletableFuture<Master> connecting) {
        return connecting.state() == Future.State.SUCCESS
                && !connecting.resultNow().isOpen();
    }

    private CompletableFuture<Master> reconnect(String key, @Nullable CompletableFuture<Master> broken) {
        return CompletableFuture.supplyAsync(
                () -> {
                    if (broken != null) {
                        broken.resultNow().close();
                    }
                    return connect(key);
                },
                Thread::startVirtualThread);
    }

    @Override
    public void destroy() {
        client.shutdown();
    }

    private RedisURI addressOf(String key) {
        RedisSentinelConfiguration sentinels = settings.getSentinelConfiguration();
        RedisURI address;
        if (settings.getRequiredNativeClient() instanceof RedisClusterClient cluster) {
            var master = cluster.getPartitions().getMasterBySlot(SlotHash.getSlot(key));
            if (master == null) {
                throw new RedisException("No node of the cluster has " + key);
            }
            address = signedIn(
                    master.getUri().getHost(),
                    master.getUri().getPort(),
                    requireNonNull(settings.getClusterConfiguration()));
        } else if (sentinels != null) {
            address = LettuceConverters.sentinelConfigurationToRedisURI(sentinels);
        } else {
            var server = settings.getStandaloneConfiguration();
            address = signedIn(server.getHostName(), server.getPort(), server);
        }
        boolean tls = settings.getClientConfiguration().isUseSsl();
        address.setSsl(tls);
        address.getSentinels().forEach(sentinel -> sentinel.setSsl(tls));
        address.setTimeout(settings.getClientConfiguration().getCommandTimeout());
        return address;
    }

    private static RedisURI signedIn(String host, int port, RedisConfiguration.WithAuthentication account) {
        return RedisURI.Builder.redis(host, port)
                .withAuthentication(
                        requireNonNullElse(account.getUsername(), "default"),
                        account.getPassword().get())
                .build();
    }
}
