package dev.stampede.cli.targets;

import java.util.List;
import java.util.stream.Stream;

/**
 * The shop's record of a sale's line. Buyers who left it are in neither list.
 *
 * @param served everybody the line has given a unit, in the order it did so
 * @param waiting buyers who joined before the start and are still in line, or were at the end
 */
public record Draw(List<Served> served, List<String> waiting) {
    static final Draw NONE = new Draw(List.of(), List.of());

    public record Served(String buyerId, boolean beforeStart) {}

    public Stream<String> earlyJoiners() {
        return Stream.concat(served.stream().filter(Served::beforeStart).map(Served::buyerId), waiting.stream());
    }
}
