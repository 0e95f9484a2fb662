package dev.stampede.seckill.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** One file of {@code scripts/}. Each is owned by one class, which alone knows its argument and its reply. */
public final class SaleScript {

    private final StringRedisTemplate redis;
    private final RedisScript<String> script;

    public SaleScript(StringRedisTemplate redis, String name) {
        this.redis = redis;
        this.script = RedisScript.of(source("shared") + source(name), String.class);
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
