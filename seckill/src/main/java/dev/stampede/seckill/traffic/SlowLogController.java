package dev.stampede.seckill.traffic;

import dev.stampede.chassis.Page;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SlowLogController {
    /** {@code command} is its name and first key. The other arguments are buyers' data. */
    record SlowCommand(Instant at, long micros, String command) {
        static SlowCommand of(List<?> entry) {
            List<String> words =
                    ((List<?>) entry.get(3)).stream().map(String::valueOf).toList();
            int key = words.getFirst().toUpperCase(Locale.ROOT).startsWith("EVAL") ? 3 : 1;
            return new SlowCommand(
                    Instant.ofEpochSecond((Long) entry.get(1)),
                    (Long) entry.get(2),
                    key < words.size() ? words.getFirst() + " " + words.get(key) : words.getFirst());
        }
    }

    private static final int SHOWN = 20;

    private final Masters redis;
    private final Partitions partitions;

    SlowLogController(Masters redis, Partitions partitions) {
        this.redis = redis;
        this.partitions = partitions;
    }

    @Operation(tags = "Admin", summary = "The latest commands that held a master of Redis for over 10 ms")
    @GetMapping("/api/admin/slow-log")
    Page<SlowCommand> listSlowCommands() {
        // Partitions that share a master give the same entries.
        var commands = partitions
                .all()
                .mapToObj(partition -> redis.using(
                        TicketStreams.key(partition),
                        master -> master.commands().slowlogGet(SHOWN)))
                .flatMap(List::stream)
                .map(entry -> SlowCommand.of((List<?>) entry))
                .distinct()
                .sorted(Comparator.comparing(SlowCommand::at).reversed());
        return new Page<>(commands.limit(SHOWN).toList(), null);
    }
}
