package dev.stampede.cli.crowd;

import dev.stampede.cli.http.Reply;

/**
 * One buyer's try to buy one unit, with the last reply it got. Times are from {@link System#nanoTime}.
 *
 * @param number its place among the crowd's purchases
 * @param dueAt when the buyer wanted to buy, which is where latency starts
 * @param sentAt when the last attempt left
 */
public record Purchase(long number, Reply reply, int attempts, long dueAt, long sentAt, long answeredAt) {
    public static final String ACCEPTED = "accepted";
    public static final String SOLD_OUT = "sold_out";
    static final String UNKNOWN = "unknown";

    /** One of the constants above, or the code of another refusal. */
    String outcome() {
        if (isAccepted()) {
            return ACCEPTED;
        }
        return reply.worthRepeating() && attempts == Crowd.MAX_ATTEMPTS ? UNKNOWN : reply.code();
    }

    boolean isAccepted() {
        return reply.status() == 202;
    }

    long latencyMicros() {
        return (answeredAt - dueAt) / 1000;
    }
}
