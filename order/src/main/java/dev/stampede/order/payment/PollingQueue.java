package dev.stampede.order.payment;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.redis.LuaScript;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ZSetOperations.TypedTuple;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** A delay queue of the payments to poll: a Redis sorted set, scored by due time. If it is lost, it is refilled from MySQL. */
@Component
class PollingQueue {

    /** If a claim ends before its check does, two instances check the same payment, which is harmless. */
    private static final Duration CLAIM_LIFE = Duration.ofSeconds(10);

    private static final int PAGE_SIZE = 1000;
    private static final String KEY = "payments:due";

    private static final LuaScript<List<String>> CLAIM_DUE = LuaScript.ofList("claim-due.lua");

    private final OutageLog outages = new OutageLog(PollingQueue.class);
    private final StringRedisTemplate redis;
    private final PaymentMapper payments;
    private final PollingSettings settings;
    /** While the queue is known to be empty, Redis is not asked. What another instance adds is noticed by the next {@link #refill}. */
    private volatile boolean knownEmpty;

    private volatile Instant nextFullRefill = Instant.EPOCH;

    PollingQueue(StringRedisTemplate redis, PaymentMapper payments, PollingSettings settings) {
        this.redis = redis;
        this.payments = payments;
        this.settings = settings;
    }

    /** Call after the commit. If Redis is down, {@link #refill} adds the payment later. */
    void trySchedule(String orderId, Instant due) {
        try {
            schedule(Map.of(orderId, due));
        } catch (DataAccessException e) {
            nextFullRefill = Instant.EPOCH;
            outages.warn("A payment is not in the polling queue for now", e);
        }
    }

    List<String> claim(int count) {
        if (knownEmpty) {
            return List.of();
        }
        long now = System.currentTimeMillis();
        return requireNonNull(CLAIM_DUE.run(
                redis,
                List.of(KEY),
                Long.toString(now),
                Long.toString(now + CLAIM_LIFE.toMillis()),
                Integer.toString(count)));
    }

    void schedule(Map<String, Instant> dueByOrder) {
        if (!dueByOrder.isEmpty()) {
            knownEmpty = false;
            redis.opsForZSet()
                    .add(
                            KEY,
                            dueByOrder.entrySet().stream()
                                    .map(due -> entry(due.getKey(), due.getValue()))
                                    .collect(Collectors.toSet()));
        }
    }

    void remove(List<String> orderIds) {
        if (!orderIds.isEmpty()) {
            redis.opsForZSet().remove(KEY, orderIds.toArray());
        }
    }

    /**
     * Adds the payments that Redis lacks. The counts show a large loss at once. But entries of settled payments stay until
     * they are due and can hide a small loss, so it also runs in full after a failed write, and from time to time.
     */
    @Scheduled(fixedDelayString = "${order.polling.ask-mysql-every}")
    void refill() {
        long followed = payments.countFollowed();
        long queued = requireNonNull(redis.opsForZSet().size(KEY));
        knownEmpty = followed == 0 && queued == 0;
        Instant now = Instant.now();
        if (followed == 0 || (followed <= queued && now.isBefore(nextFullRefill))) {
            return;
        }
        nextFullRefill = now.plus(settings.refillInFullEvery());
        for (var ids = payments.followedAfter("", PAGE_SIZE);
                !ids.isEmpty();
                ids = payments.followedAfter(ids.getLast(), PAGE_SIZE)) {
            redis.opsForZSet()
                    .addIfAbsent(KEY, ids.stream().map(id -> entry(id, now)).collect(Collectors.toSet()));
        }
    }

    private static TypedTuple<String> entry(String orderId, Instant due) {
        return TypedTuple.of(orderId, (double) due.toEpochMilli());
    }
}
