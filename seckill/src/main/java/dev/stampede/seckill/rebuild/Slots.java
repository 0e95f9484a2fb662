package dev.stampede.seckill.rebuild;

import static java.util.Objects.requireNonNull;

import dev.stampede.seckill.sale.Sale;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Gatherers;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/**
 * The timetable in Redis: one hash for each start time, from sale id to the {@link Sale#revision} that Redis has, and a
 * sorted set of those times.
 */
@Component
public class Slots {

    /** A sale's place in the timetable. */
    public record Entry(Instant startsAt, long saleId, String revision) {

        static Entry of(Sale sale) {
            return new Entry(sale.startsAt(), sale.id(), sale.revision());
        }
    }

    private static final String STARTS = "slots:{slots}";
    private static final RedisScript<String> SCRIPT =
            RedisScript.of(new ClassPathResource("scripts/rebuild/slot.lua"), String.class);

    private final StringRedisTemplate redis;

    Slots(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Earliest first. */
    public List<Entry> entries() {
        List<String> starts = List.copyOf(requireNonNull(redis.opsForZSet().range(STARTS, 0, -1)));
        return starts.stream()
                .gather(Gatherers.mapConcurrent(16, this::entriesAt))
                .flatMap(List::stream)
                .toList();
    }

    void put(Entry entry) {
        write(entry, entry.revision());
    }

    void remove(Entry entry) {
        write(entry, "");
    }

    private List<Entry> entriesAt(String start) {
        return redis.<String, String>opsForHash().entries(slot(start)).entrySet().stream()
                .map(sale -> new Entry(Instant.parse(start), Long.parseLong(sale.getKey()), sale.getValue()))
                .sorted(Comparator.comparingLong(Entry::saleId))
                .toList();
    }

    private void write(Entry entry, String revision) {
        String start = entry.startsAt().toString();
        String millis = Long.toString(entry.startsAt().toEpochMilli());
        redis.execute(SCRIPT, List.of(STARTS, slot(start)), start, millis, Long.toString(entry.saleId()), revision);
    }

    private static String slot(String start) {
        return STARTS + ":" + start;
    }
}
