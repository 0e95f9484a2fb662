package dev.stampede.cli.targets;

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

    public List<String> redisNodes() {
        return this == SINGLE ? List.of("redis") : numbered("redis", 3 * masters());
    }

    public List<String> sentinels() {
        return numbered("sentinel", this == SENTINEL ? 3 : 0);
    }

    public int masters() {
        return this == CLUSTER ? 3 : 1;
    }

    private static List<String> numbered(String name, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> name + "-" + n).toList();
    }
}
