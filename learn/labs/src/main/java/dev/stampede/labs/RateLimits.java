package dev.stampede.labs;

import static io.lettuce.core.ScriptOutputType.BOOLEAN;

import dev.stampede.labs.support.CourseScripts;
import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Race;
import dev.stampede.labs.support.Results;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.stream.Stream;

/** Five limiters of ten a second. Each is given the time, in milliseconds, so that the lab can aim at a boundary. */
final class RateLimits implements Lab {
    private static final String FIXED_WINDOW = """
            local window = math.floor(ARGV[1] / 1000)
            if tonumber(redis.call('HGET', KEYS[1], 'window')) ~= window then
              redis.call('HSET', KEYS[1], 'window', window, 'count', 0)
            end
            return redis.call('HINCRBY', KEYS[1], 'count', 1) <= 10""";

    private static final String LIST_OF_TIMES = """
            local tenth_latest = redis.call('LINDEX', KEYS[1], 9)
            if tenth_latest and ARGV[1] - tenth_latest < 1000 then return false end
            redis.call('LPUSH', KEYS[1], ARGV[1])
            redis.call('LTRIM', KEYS[1], 0, 9)
            return true""";

    private static final String SLIDING_WINDOW = """
            redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[1] - 1000)
            local count = redis.call('ZCARD', KEYS[1])
            if count >= 10 then return false end
            redis.call('ZADD', KEYS[1], ARGV[1], ARGV[1] .. ':' .. count)
            return true""";

    /** The same bucket as one number: the time at which it will be full again. A permit takes 100 ms to come back. */
    private static final String GCRA = """
            local full_at = math.max(tonumber(redis.call('GET', KEYS[1])) or 0, tonumber(ARGV[1])) + 100
            if full_at - ARGV[1] > 1000 then return false end
            redis.call('SET', KEYS[1], full_at)
            return true""";

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        var redis = servers.redis().commands();
        results.heading(
                "Let through within 20 ms, of 20 requests at 0.99 s and 20 at 1.01 s; the limit is 10 a second");
        results.broken("fixed window", admitted(redis, "fixed", FIXED_WINDOW), n -> n == 20);
        results.right("a list of the last ten times", admitted(redis, "list", LIST_OF_TIMES), n -> n == 10);
        results.right("sliding window in a sorted set", admitted(redis, "sliding", SLIDING_WINDOW), n -> n == 10);
        results.right("token bucket", admitted(redis, "bucket", CourseScripts.TOKEN_BUCKET), n -> n == 10);
        results.right("GCRA, which the shop uses", admitted(redis, "gcra", GCRA), n -> n == 10);

        results.heading("Bytes for each caller");
        Stream.of("fixed", "list", "sliding", "bucket", "gcra")
                .forEach(key -> results.fact(key, redis.memoryUsage(key)));
    }

    private static int admitted(RedisCommands<String, String> redis, String key, String limiter) {
        return Stream.of("990", "1010")
                .mapToInt(now -> Race.winners(
                        20, _ -> redis.<Boolean>eval(limiter, BOOLEAN, new String[] {key}, now, "10", "10")))
                .sum();
    }
}
