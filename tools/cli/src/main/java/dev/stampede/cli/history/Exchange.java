package dev.stampede.cli.soak.history;

/** One try of a request, and its answer. The times are epoch milliseconds, by the clock that the shop has too. */
public record Exchange(Request request, long sentAt, long answeredAt, Answer answer) {
    public boolean is(Action action) {
        return request.action() == action;
    }

    public String buyerId() {
        return request.buyerId();
    }
}
