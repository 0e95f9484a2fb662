package dev.stampede.labs.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.core.io.ClassPathResource;

/** The Lua scripts of {@code learn/build-your-own}: those of step 5, and of the topics. */
public final class CourseScripts {

    public static final String TAKE_FROM_COUNTER = read("take-from-counter.lua");
    public static final String TAKE_FROM_LIST = read("take-from-list.lua");
    public static final String TOKEN_BUCKET = read("token-bucket.lua");
    public static final String UNLOCK = read("unlock.lua");

    private CourseScripts() {}

    /** One click, with a key of its own, on the stock under that key. True if it wins a unit. */
    public static boolean take(RedisCommands<String, String> redis, String script, String stock, String buyer) {
        String[] keys = {stock, stock + ":winners"};
        String orderId = "1";
        return orderId.equals(redis.eval(script, ScriptOutputType.VALUE, keys, buyer, newName(), orderId));
    }

    /** For a buyer or a key that must differ from all others. */
    public static String newName() {
        return Long.toString(ThreadLocalRandom.current().nextLong());
    }

    private static String read(String file) {
        try {
            return new ClassPathResource(file).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
