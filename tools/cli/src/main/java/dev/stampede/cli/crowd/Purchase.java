package dev.stampede.cli.crowd;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;

/**
 * One buyer's try to buy one unit, with the last reply it got. Times are from {@link System#nanoTime}.
 *
 * @param dueAt when the buyer wanted to buy, which is where latency starts
 * @param sentAt when the last attempt left
 */
public record Purchase(
        String saleId, Buyer buyer, Reply reply, int attempts, long dueAt, long sentAt, long answeredAt) {
    public static final String ACCEPTED = "accepted";
    public static final String SOLD_OUT = "sold_out";
    public static final String UNKNOWN = "unknown";

    /** One of the constants above, or the code of another refusal. */
    public String outcome() {
        if (isAccepted()) {
            return ACCEPTED;
        }
        return isUndecided() && attempts == Http.MAX_ATTEMPTS ? UNKNOWN : reply.code();
    }

    public boolean isAccepted() {
        return reply.status() == 202;
    }

    /** True if the last reply was a 429, a 503 or a broken connection. The buyer may then have an order or none. */
    public boolean isUndecided() {
        return reply.worthRepeating();
    }

    public String ticketId() {
        return reply.id();
    }

    long latencyMicros() {
        return (answeredAt - dueAt) / 1000;
    }
}
