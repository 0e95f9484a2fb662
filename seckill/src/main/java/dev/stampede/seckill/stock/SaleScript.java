package dev.stampede.seckill.stock;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.common.redis.Masters;
import java.util.List;
import java.util.Optional;

/** A {@link LuaScript} that works on one sale. It takes the sale's keys and one argument, as JSON. */
public final class SaleScript {

    private final Masters redis;
    private final LuaScript<String> script;

    public SaleScript(Masters redis, String file) {
        this.redis = redis;
        this.script = LuaScript.of(file);
    }

    /** The script's JSON reply, or empty for nil. What it wrote or saw is on disk by then, and on a replica if any. */
    public Optional<String> run(long saleId, Object args) {
        return run(new SaleKeys(saleId).all(), args);
    }

    /** For a script that needs more keys than {@link SaleKeys#all}. */
    public Optional<String> run(List<String> keys, Object args) {
        return redis.using(keys.getFirst(), master -> master.runDurably(script, keys, Json.write(args)));
    }

    /** For a script that only reads, and tells no buyer of a ticket. A failover may undo what it saw. */
    public Optional<String> runWithoutWaiting(long saleId, Object args) {
        List<String> keys = new SaleKeys(saleId).all();
        return redis.using(keys.getFirst(), master -> Optional.ofNullable(master.run(script, keys, Json.write(args))));
    }
}
