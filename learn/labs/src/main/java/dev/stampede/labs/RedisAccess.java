package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.BOOLEAN;

import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.LinkedHashMap;
import java.util.function.Consumer;

/** What a bug in the cart service could do to the lab's own Redis. */
final class RedisAccess implements Lab {
    /** As {@code infra/make-secrets} writes them; a test keeps the two alike. */
    static final String CARTS_RULES =
            "~cart:* +@all -@dangerous -@admin -scan -randomkey -cluster|getkeysinslot -function -script +script|load +info +role";

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer server = servers.redis("user cart on >cart " + CARTS_RULES);
        var everything = server.connect();
        var cart = server.connect();
        cart.auth("cart", "cart");

        var attempts = new LinkedHashMap<String, Consumer<RedisCommands<String, String>>>();
        attempts.put("Set a sale's stock", redis -> redis.set("sale:7:stock", "999"));
        attempts.put("Do that from a script", redis -> redis.eval("redis.call('SET', 'sale:7:stock', 999)", BOOLEAN));
        attempts.put("Read the queue of orders", redis -> redis.xlen("orders:{p0}"));
        attempts.put("Publish on another's channel", redis -> redis.publish("tickets-changed", "7 1"));
        attempts.put("List every key", redis -> redis.keys("*"));
        attempts.put("Change a setting", redis -> redis.configSet("maxmemory-policy", "allkeys-random"));
        attempts.put("Delete everything", RedisCommands::flushall);
        attempts.forEach((what, attempt) -> {
            results.heading(what);
            results.broken("the default user", RedisServer.attempt(() -> attempt.accept(everything)), "ran"::equals);
            results.right(
                    "the cart's user",
                    RedisServer.attempt(() -> attempt.accept(cart)).equals("ran") ? "ran" : "refused",
                    "refused"::equals);
        });

        results.heading("Change a cart");
        results.right("the cart's user", RedisServer.attempt(() -> cart.hset("cart:1", "7", "1")), "ran"::equals);
        results.fact("refusals in ACL LOG", everything.aclLog().size());
    }
}
