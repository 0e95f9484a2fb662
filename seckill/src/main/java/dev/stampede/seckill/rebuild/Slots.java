package dev.stampede.seckill.rebuild;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Ids;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.seckill.sale.Sale;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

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

    private record Reading(@Nullable String version, List<Entry> entries) {}

    private static final String STARTS = "slots:{slots}";

    /** The version of all slots, which each write sets to a new id. A counter could repeat a number after Redis has lost its data. */
    private static final String VERSION = STARTS + ":version";

    private static final LuaScript<String> WRITE = LuaScript.of("rebuild/slot.lua");
    private static final LuaScript<String> READ = LuaScript.of("rebuild/read-slots.lua");
    private static final TypeReference<List<Map<Long, String>>> SLOTS_JSON = new TypeReference<>() {};

    private final StringRedisTemplate redis;
    private volatile Reading latest = new Reading(null, List.of());

    Slots(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** Earliest first, and then by id. They are read again only if their version has changed. */
    public List<Entry> entries() {
        Reading known = latest;
        String version = redis.opsForValue().get(VERSION);
        if (version != null && version.equals(known.version())) {
            return known.entries();
        }
        List<Entry> entries = read();
        if (version != null && version.equals(redis.opsForValue().get(VERSION))) {
            latest = new Reading(version, entries);
        }
        return entries;
    }

    /** In the same order, and each id once: a sale whose start has just moved is in two slots. */
    public List<Long> saleIds() {
        return entries().stream().map(Entry::saleId).distinct().toList();
    }

    void put(Entry entry) {
        write(entry, entry.revision());
    }

    void remove(Entry entry) {
        write(entry, "");
    }

    private List<Entry> read() {
        List<String> starts = List.copyOf(requireNonNull(redis.opsForZSet().range(STARTS, 0, -1)));
        if (starts.isEmpty()) {
            return List.of();
        }
        String json = READ.run(redis, starts.stream().map(Slots::slot).toList());
        List<Map<Long, String>> slots = JsonMapper.shared().readValue(json, SLOTS_JSON);
        var entries = new ArrayList<Entry>();
        for (int i = 0; i < starts.size(); i++) {
            Instant start = Instant.parse(starts.get(i));
            new TreeMap<>(slots.get(i)).forEach((saleId, revision) -> entries.add(new Entry(start, saleId, revision)));
        }
        return List.copyOf(entries);
    }

    private void write(Entry entry, String revision) {
        String start = entry.startsAt().toString();
        String millis = Long.toString(entry.startsAt().toEpochMilli());
        WRITE.run(
                redis,
                List.of(STARTS, slot(start), VERSION),
                start,
                millis,
                Long.toString(entry.saleId()),
                revision,
                Ids.newTimeId());
    }

    private static String slot(String start) {
        return STARTS + ":" + start;
    }
}
