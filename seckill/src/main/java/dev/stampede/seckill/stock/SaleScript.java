package dev.stampede.seckill.stock;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.LuaScripts;
import dev.stampede.common.redis.Masters;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.data.redis.core.script.RedisScript;

/**
 * A file of {@code scripts/} that works on one sale. A line {@code --#include FILE} in it stands for that file's text,
 * because Redis has no way to share code between scripts. One class owns each script, and alone knows its argument.
 */
public final class SaleScript {
    private static final Pattern INCLUDE = Pattern.compile("^--#include (\\S+)$", Pattern.MULTILINE);

    private final Masters redis;
    private final RedisScript<String> script;

    public SaleScript(Masters redis, String file) {
        this.redis = redis;
        this.script = withIncludes(file);
    }

    public static RedisScript<String> withIncludes(String file) {
        String text = INCLUDE.matcher(LuaScripts.text(file))
                .replaceAll(include -> Matcher.quoteReplacement(LuaScripts.text(include.group(1))));
        return RedisScript.of(text, String.class);
    }

    /** The script's JSON reply, or empty for nil. What it wrote or saw is on disk by then, and on a replica if any. */
    public Optional<String> run(long saleId, Object args) {
        return run(new SaleKeys(saleId).all(), args);
    }

    /** For a script that needs more keys than {@link SaleKeys#all}. */
    public Optional<String> run(List<String> keys, Object args) {
        return redis.runDurably(script, keys, Json.write(args));
    }

    /** For a script that only reads, and tells no buyer of a ticket. A failover may undo what it saw. */
    public Optional<String> runWithoutWaiting(long saleId, Object args) {
        List<String> keys = new SaleKeys(saleId).all();
        return redis.using(keys.getFirst(), master -> Optional.ofNullable(master.run(script, keys, Json.write(args))));
    }
}
