package dev.stampede.labs.strategies;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;

/** Redis runs one script at a time, so the check and the write need no lock. */
record LuaScript(RedisCommands<String, String> redis) implements Strategy {
    private static final String TAKE_ONE = """
            if tonumber(redis.call('GET', KEYS[1])) < 1 then return false end
            redis.call('DECR', KEYS[1])
            return true""";

    @Override
    public boolean buy(int buyerId) {
        return redis.<Boolean>eval(TAKE_ONE, ScriptOutputType.BOOLEAN, "stock");
    }
}
