package dev.stampede.seckill.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** One file of {@code scripts/}. Each is owned by one class, which alone knows its argument and its reply. */
public final class SaleScript {

    private final StringRedisTemplate redis;
    private final RedisScript<String> script;

    public SaleScript(StringRedisTemplate redis, String name) {
        this(redis, List.of("shared", name));
    }

    private SaleScript(StringRedisTemplate redis, List<String> files) {
        this.redis = redis;
        this.script =
                RedisScript.of(files.stream().map(SaleScript::source).collect(Collectors.joining()), String.class);
    }

    /** One that takes units from the stock, and so needs {@code reserving.lua}. */
    public static SaleScript reserving(StringRedisTemplate redis, String name) {
        return new SaleScript(redis, List.of("shared", "reserving", name));
    }

    /** The script's JSON reply, or empty for nil. Whatever it wrote is on disk by then. */
    public Optional<String> run(long saleId, Object args) {
        return Optional.ofNullable(redis.execute(script, new SaleKeys(saleId).forScripts(), Json.write(args)));
    }

    private static String source(String name) {
        try {
            return new ClassPathResource("scripts/" + name + ".lua").getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
