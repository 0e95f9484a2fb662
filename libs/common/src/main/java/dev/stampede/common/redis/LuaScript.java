package dev.stampede.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.script.RedisScript;

/** Reads Lua files from {@code scripts/}. */
public final class LuaScripts {
    private LuaScripts() {}

    /** From its text. Given the file itself, Spring would check on every call whether the file has changed. */
    public static RedisScript<String> load(String file) {
        return RedisScript.of(text(file), String.class);
    }

    public static String text(String file) {
        try {
            return new ClassPathResource("scripts/" + file).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
