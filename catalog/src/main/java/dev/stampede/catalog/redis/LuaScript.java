package dev.stampede.catalog.redis;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** One file of {@code scripts/}. Each is owned by one class, which alone knows its keys and arguments. */
public final class LuaScript {

    private final StringRedisTemplate redis;
    private final RedisScript<?> script;

    public LuaScript(StringRedisTemplate redis, String name) {
        this.redis = redis;
        this.script = RedisScript.of(new ClassPathResource("scripts/" + name + ".lua"), List.class);
    }

    /** The script's reply, which is a list of strings or nothing. */
    public List<String> run(List<String> keys, Stream<?> args) {
        Object reply = redis.execute(script, keys, args.map(String::valueOf).toArray());
        return reply instanceof List<?> list
                ? list.stream().filter(Objects::nonNull).map(String::valueOf).toList()
                : List.of();
    }
}
