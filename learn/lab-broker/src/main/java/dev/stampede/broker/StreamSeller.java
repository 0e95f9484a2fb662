package dev.stampede.broker;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.Range;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.Consumer;

/** The shop's way. The stock and the queue are on one server, so one script writes both, and there is no "between". */
record StreamSeller(RedisCommands<String, String> redis) implements Seller {
    private static final String TAKE_AND_QUEUE = """
            if tonumber(redis.call('GET', KEYS[1])) < 1 then return false end
            redis.call('DECR', KEYS[1])
            redis.call('XADD', KEYS[2], '*', 'buyer', ARGV[1])
            return true""";

    @Override
    public void sell(String buyer, Runnable afterTaking) {
        if (redis.<Boolean>eval(
                TAKE_AND_QUEUE, ScriptOutputType.BOOLEAN, new String[] {"stream:stock", "stream:queue"}, buyer)) {
            afterTaking.run();
        }
    }

    /** The lab "queues" shows a consumer that survives a crash of its own. */
    @Override
    public void consume(Consumer<String> store) {
        redis.xrange("stream:queue", Range.unbounded())
                .forEach(entry -> store.accept(requireNonNull(entry.getBody().get("buyer"))));
    }
}
