package dev.stampede.catalog.activity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.contracts.catalog.ActiveAccounts;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** A bitmap for each UTC day, with one bit for each account. Auth numbers accounts from 1, so the bitmap stays small. */
@Component
class ActiveBuyers {

    static final int DAYS_KEPT = 31;
    private static final LuaScript<String> MARK_ACTIVE = LuaScript.of("mark-active.lua");

    private final StringRedisTemplate redis;

    ActiveBuyers(StringRedisTemplate redis) {
        this.redis = redis;
    }

    void mark(LocalDate day, List<Long> accountIds) {
        long expiry = day.plusDays(DAYS_KEPT).atStartOfDay(ZoneOffset.UTC).toEpochSecond();
        Stream<Long> offsets = accountIds.stream().filter(id -> id >= 0 && id <= ActiveAccounts.MAX_ACCOUNT_ID);
        MARK_ACTIVE.run(
                redis,
                List.of(RedisKeys.activeBuyers(day)),
                Stream.concat(Stream.of(expiry), offsets).toArray());
    }

    long count(LocalDate day) {
        byte[] key = RedisKeys.activeBuyers(day).getBytes(UTF_8);
        RedisCallback<Long> bitCount =
                connection -> requireNonNull(connection.stringCommands().bitCount(key));
        return requireNonNull(redis.execute(bitCount));
    }
}
