package dev.stampede.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import reactor.core.publisher.Mono;

/**
 * One file of {@code scripts/}. One class owns each script, and alone knows its keys and arguments.
 *
 * <p>A line {@code --#include FILE} stands for that file's text, because Redis has no way to share code between scripts.
 * Redis counts the lines of the joined text, so a {@link LuaScriptException} turns its number back into a file and a line.
 *
 * @param <T> the type of the reply
 */
public final class LuaScript<T> {
    private static final String INCLUDE = "--#include ";
    private static final Pattern LINE_NUMBER = Pattern.compile("@?user_script:(\\d+)");
    /** Other errors, such as OOM and READONLY, are about the server. So is an ERR from a cluster that is down or moving a slot. */
    private static final Pattern MISTAKE =
            Pattern.compile("(?!.*(cluster is down|non local key))(ERR|WRONGTYPE) .*user_script:.*", Pattern.DOTALL);

    private record Line(String file, int number, String text) {}

    private final List<Line> lines;
    private final RedisScript<T> script;

    private LuaScript(String file, Class<T> replyType) {
        lines = linesOf(file);
        script = RedisScript.of(lines.stream().map(Line::text).collect(Collectors.joining("\n")), replyType);
    }

    /** A script that returns a text or nothing. */
    public static LuaScript<String> of(String file) {
        return new LuaScript<>(file, String.class);
    }

    public static LuaScript<Long> ofNumber(String file) {
        return new LuaScript<>(file, Long.class);
    }

    @SuppressWarnings("unchecked") // There is no class literal for a list of a given type.
    public static <E> LuaScript<List<E>> ofList(String file) {
        return new LuaScript<>(file, (Class<List<E>>) (Class<?>) List.class);
    }

    /** The reply, or null for nil. Each argument is sent as text. */
    public @Nullable T run(StringRedisTemplate redis, List<String> keys, Object... args) {
        try {
            return redis.execute(
                    script, keys, Stream.of(args).map(String::valueOf).toArray());
        } catch (RuntimeException failure) {
            throw explain(failure);
        }
    }

    /** The same for the gateway, which must not block. */
    public Mono<T> run(ReactiveStringRedisTemplate redis, List<String> keys, Object... args) {
        return redis.execute(script, keys, Stream.of(args).map(String::valueOf).toList())
                .singleOrEmpty()
                .onErrorMap(RuntimeException.class, this::explain);
    }

    /** The same on the connection of a {@link Master}, which can then wait for its replicas. */
    @Nullable
    String run(RedisCommands<String, String> redis, String[] keys, String... args) {
        try {
            try {
                return redis.evalsha(script.getSha1(), ScriptOutputType.VALUE, keys, args);
            } catch (RedisNoScriptException notYetLoaded) {
                return redis.eval(script.getScriptAsString(), ScriptOutputType.VALUE, keys, args);
            }
        } catch (RuntimeException failure) {
            throw explain(failure);
        }
    }

    private RuntimeException explain(RuntimeException failure) {
        String reply = String.valueOf(
                NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
        if (!MISTAKE.matcher(reply).matches()) {
            return failure;
        }
        return new LuaScriptException(LINE_NUMBER.matcher(reply).replaceAll(found -> {
            Line line = lines.get(Math.clamp(Integer.parseInt(found.group(1)), 1, lines.size()) - 1);
            return Matcher.quoteReplacement("scripts/" + line.file() + ":" + line.number());
        }));
    }

    private static List<Line> linesOf(String file) {
        var lines = new ArrayList<Line>();
        int number = 0;
        for (String text : read(file).lines().toList()) {
            number++;
            if (text.startsWith(INCLUDE)) {
                lines.addAll(linesOf(text.substring(INCLUDE.length())));
            } else {
                lines.add(new Line(file, number, text));
            }
        }
        return lines;
    }

    private static String read(String file) {
        try {
            return new ClassPathResource("scripts/" + file).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
