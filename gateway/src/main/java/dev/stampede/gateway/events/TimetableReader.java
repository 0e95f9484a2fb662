package dev.stampede.gateway.events;

import com.google.common.hash.Hashing;
import dev.stampede.common.api.Json;
import dev.stampede.gateway.reads.Read;
import dev.stampede.gateway.reads.SharedReads;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the timetable while pages show it, and tells them when it has changed. They then ask for it, because it is too
 * large to push to a crowd.
 */
@Component
class TimetableReader {

    private final Set<EventStream> streams = ConcurrentHashMap.newKeySet();
    private final SharedReads reads;

    TimetableReader(SharedReads reads) {
        this.reads = reads;
    }

    void add(EventStream stream) {
        streams.add(stream);
    }

    void remove(EventStream stream) {
        streams.remove(stream);
    }

    @Scheduled(fixedDelay = 1500, timeUnit = TimeUnit.MILLISECONDS)
    void read() {
        List<EventStream> watchers = List.copyOf(streams);
        if (!watchers.isEmpty()) {
            var event = EventStream.Event.ofTimetable(reads.read(Read.TIMETABLE)
                    .handle((reply, _) -> versionOf(reply))
                    .join());
            watchers.forEach(stream -> stream.send(event));
        }
    }

    /** A failure is a version too, so that the pages ask, show the error, and ask again when it has ended. */
    private static String versionOf(SharedReads.@Nullable Reply reply) {
        if (reply == null || reply.status() != 200) {
            return "unknown";
        }
        JsonNode timetable = Json.read(reply.body(), JsonNode.class);
        timetable.findParents("serverTime").forEach(parent -> ((ObjectNode) parent).remove("serverTime"));
        return Hashing.farmHashFingerprint64()
                .hashUnencodedChars(timetable.toString())
                .toString();
    }
}
