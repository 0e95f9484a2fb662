package dev.stampede.cli.soak.fault;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The three shapes of Redis, with their processes under the launcher's names. */
public enum Topology {
    SINGLE,
    SENTINEL,
    CLUSTER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<String> redisNodes() {
        return switch (this) {
            case SINGLE -> List.of("redis");
            case SENTINEL -> numbered("redis", 3);
            case CLUSTER -> numbered("redis", 9);
        };
    }

    List<String> sentinels() {
        return numbered("sentinel", this == SENTINEL ? 3 : 0);
    }

    int masters() {
        return this == CLUSTER ? 3 : 1;
    }

    private static List<String> numbered(String name, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> name + "-" + n).toList();
    }
}
