package dev.stampede.cli.demo;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The control room's fault buttons. Each fault heals by itself, even if the process that injects it dies. */
enum DemoFault {
    KILL_ORDER,
    KILL_SECKILL,
    KILL_GATEWAY,
    FREEZE_REDIS,
    RESTART_REDIS,
    WIPE_REDIS,
    STALL_MYSQL,
    LOSE_CALLBACKS;

    /** Throws a {@link Problem} if there is none of that name. */
    static DemoFault named(String name) {
        List<String> names = Stream.of(values()).map(DemoFault::jsonName).toList();
        if (!names.contains(name)) {
            throw new Problem(
                    404,
                    "Not Found",
                    "not_found",
                    "There is no such fault. These are: " + String.join(", ", names) + ".");
        }
        return values()[names.indexOf(name)];
    }

    @JsonValue
    String jsonName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
