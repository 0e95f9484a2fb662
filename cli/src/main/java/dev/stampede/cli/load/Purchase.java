package dev.stampede.cli.load;

import dev.stampede.cli.shop.Reply;

/**
 * One buyer's try in one sale, with the last reply it got. Times are from {@link System#nanoTime}.
 *
 * @param dueAt when the buyer wanted to buy, which is where latency starts
 * @param sentAt when the last attempt left
 */
record Purchase(String saleId, Buyer buyer, Reply reply, int attempts, long dueAt, long sentAt, long answeredAt) {
    static final String ACCEPTED = "accepted";
    static final String SOLD_OUT = "sold_out";
    static final String UNKNOWN = "unknown";

    /** One of the constants above, or the code of a refusal that this crowd should never get. */
    String outcome() {
        if (reply.status() == 202) {
            return ACCEPTED;
        }
        return reply.worthRepeating() ? UNKNOWN : reply.code();
    }

    String ticketId() {
        return reply.body().path("id").asString("");
    }
}
