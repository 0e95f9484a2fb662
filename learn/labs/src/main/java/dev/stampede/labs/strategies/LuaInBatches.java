package dev.stampede.labs.strategies;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** The shop's way. One script serves all the buyers who came while the last script was running. */
final class LuaInBatches implements Strategy {
    private static final String TAKE_SOME = """
            local taken = math.min(tonumber(redis.call('GET', KEYS[1])), tonumber(ARGV[1]))
            if taken > 0 then redis.call('DECRBY', KEYS[1], taken) end
            return taken""";

    private final BlockingQueue<CompletableFuture<Boolean>> waiting = new LinkedBlockingQueue<>();
    private final RedisCommands<String, String> redis;

    LuaInBatches(RedisCommands<String, String> redis) {
        this.redis = redis;
        Thread.startVirtualThread(this::sendBatches);
    }

    @Override
    public boolean buy(int buyerId) {
        var answer = new CompletableFuture<Boolean>();
        waiting.add(answer);
        return answer.join();
    }

    private void sendBatches() {
        var batch = new ArrayList<CompletableFuture<Boolean>>();
        try {
            while (true) {
                batch.add(waiting.take());
                waiting.drainTo(batch);
                long taken = redis.<Long>eval(
                        TAKE_SOME, ScriptOutputType.INTEGER, new String[] {"stock"}, Integer.toString(batch.size()));
                for (int i = 0; i < batch.size(); i++) {
                    batch.get(i).complete(i < taken);
                }
                batch.clear();
            }
        } catch (InterruptedException | RuntimeException e) {
            batch.forEach(answer -> answer.completeExceptionally(e));
        }
    }
}
