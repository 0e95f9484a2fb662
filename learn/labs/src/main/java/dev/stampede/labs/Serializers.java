package dev.stampede.labs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.io.Serializable;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.data.annotation.Id;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisHash;
import org.springframework.data.redis.core.RedisKeyValueAdapter;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.GenericJacksonJsonRedisSerializer;
import org.springframework.data.redis.serializer.JacksonJsonRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializer;

/** One product, stored in three ways by Spring Data Redis, and then looked at as redis-cli would. */
final class Serializers implements Lab {
    @RedisHash("hashed")
    record Product(@Id String id, String name, int cents) implements Serializable {}

    /** Stands for any class on the class path that does something when it is made. */
    static final class Gadget {
        static final AtomicInteger made = new AtomicInteger();

        Gadget() {
            made.incrementAndGet();
        }
    }

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer server = servers.redis();
        var redis = server.commands();
        var address = new RedisStandaloneConfiguration("127.0.0.1", server.port());
        address.setPassword(server.password());
        var connections = new LettuceConnectionFactory(address);
        connections.start();
        var tea = new Product("7", "Tea", 1990);
        var typed = new JacksonJsonRedisSerializer<>(Product.class);

        results.heading("The key, and its value, after storing product:7");
        var jdk = template(connections, RedisSerializer.java(), RedisSerializer.java());
        jdk.opsForValue().set("product:7", tea);
        try (var raw = connections.getConnection()) {
            byte[] key = requireNonNull(raw.keyCommands().randomKey());
            byte[] value = requireNonNull(raw.stringCommands().get(key));
            results.broken("JDK, which is RedisTemplate's default", printable(key), text -> !text.equals("product:7"));
            results.fact(value.length + " bytes", printable(value).substring(0, 50) + "...");
        }

        redis.flushall();
        template(connections, RedisSerializer.string(), typed).opsForValue().set("product:7", tea);
        results.right("text keys, and JSON", redis.randomkey(), "product:7"::equals);
        results.fact(redis.strlen("product:7") + " bytes", redis.get("product:7"));

        redis.flushall();
        new RedisKeyValueAdapter(jdk).put("7", tea, "hashed");
        results.right(
                "@RedisHash, with a set of all ids beside it",
                new TreeSet<>(redis.keys("*")),
                keys -> keys.size() == 2);
        results.fact("its fields", redis.hgetall("hashed:7"));
        connections.destroy();

        results.heading("Objects made of a class that the stored JSON names");
        redis.set(
                "product:7",
                "{\"@class\":\"%s\",\"id\":\"7\",\"name\":\"Tea\",\"cents\":1}".formatted(Gadget.class.getName()));
        byte[] tampered = redis.get("product:7").getBytes(UTF_8);
        results.broken(
                "default typing",
                gadgetsCreated(
                        GenericJacksonJsonRedisSerializer.builder()
                                .enableUnsafeDefaultTyping()
                                .build(),
                        tampered),
                n -> n == 1);
        results.right("the reader names the class", gadgetsCreated(typed, tampered), n -> n == 0);
    }

    private static int gadgetsCreated(RedisSerializer<?> reader, byte[] json) {
        Gadget.made.set(0);
        reader.deserialize(json);
        return Gadget.made.get();
    }

    private static RedisTemplate<String, Product> template(
            LettuceConnectionFactory connections, RedisSerializer<?> keys, RedisSerializer<?> values) {
        var template = new RedisTemplate<String, Product>();
        template.setConnectionFactory(connections);
        template.setKeySerializer(keys);
        template.setValueSerializer(values);
        template.afterPropertiesSet();
        return template;
    }

    private static String printable(byte[] bytes) {
        var text = new StringBuilder();
        for (byte b : bytes) {
            text.append(b >= ' ' && b <= '~' ? Character.toString(b) : "\\x%02x".formatted(b));
        }
        return text.toString();
    }
}
