package dev.stampede.contracts.stream;

/** The Redis streams that carry batches of tickets from seckill to order: one for each {@link Partitions partition}. */
public final class TicketStreams {
    private TicketStreams() {}

    /** The braces keep a sale's keys and its stream in one cluster slot, so one script can use them all. */
    public static String hashTag(int partition) {
        return "{p" + partition + "}";
    }

    public static String key(int partition) {
        return "orders:" + hashTag(partition) + ":tickets";
    }

    /** Counts the tickets in the stream, whose length counts only batches. */
    public static String backlogKey(int partition) {
        return "orders:" + hashTag(partition) + ":backlog";
    }
}
