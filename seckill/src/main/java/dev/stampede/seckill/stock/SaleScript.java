package dev.stampede.seckill.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.script.RedisScript;

/** One file of {@code scripts/}. Each is owned by one class, which alone knows its argument and its reply. */
public final class SaleScript {

    private final Masters redis;
    private final RedisScript<String> script;

    public SaleScript(Masters redis, String name) {
        this(redis, List.of("shared", name));
    }

    private SaleScript(Masters redis, List<String> files) {
        this.redis = redis;
        this.script =
                RedisScript.of(files.stream().map(SaleScript::source).collect(Collectors.joining()), String.class);
    }

    /** One that takes units from the stock, and so needs {@code reserving.lua}. */
    public static SaleScript reserving(Masters redis, String name) {
        return new SaleScript(redis, List.of("shared", "reserving", name));
    }

    /** The script's JSON reply, or empty for nil. What it wrote or saw is on disk by then, and on a replica if any. */
    public Optional<String> run(long saleId, Object args) {
        List<String> keys = new SaleKeys(saleId).forScripts();
        return redis.using(keys.getFirst(), master -> {
            var reply = Optional.ofNullable(master.run(script, keys, Json.write(args)));
            master.awaitCopies();
            return reply;
        });
    }

    /** For a script that only reads, and tells no buyer of a ticket. A failover may undo what it saw. */
    public Optional<String> glance(long saleId, Object args) {
        List<String> keys = new SaleKeys(saleId).forScripts();
        return redis.using(keys.getFirst(), master -> Optional.ofNullable(master.run(script, keys, Json.write(args))));
    }

    private static String source(String name) {
        try {
            return new ClassPathResource("scripts/" + name + ".lua").getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
