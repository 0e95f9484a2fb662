package dev.stampede.cli.history;

/** A fault as it really happened. */
public record InjectedFault(long startedAt, long endedAt, String kind, String description) {
    public boolean overlaps(long from, long until) {
        return startedAt <= until && from <= endedAt;
    }
}
