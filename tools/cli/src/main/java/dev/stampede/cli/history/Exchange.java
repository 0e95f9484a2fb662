package dev.stampede.cli.history;

/** One attempt of a request, counting from 1, and its answer. */
public record Exchange(Request request, int attempt, long sentAt, long answeredAt, Answer answer) {
    public boolean is(Action action) {
        return request.action() == action;
    }

    public boolean isPurchase() {
        return request.action().isPurchase();
    }

    public boolean isIn(String saleId) {
        return request.saleId().equals(saleId);
    }

    /** Whether it names or shows that order, ticket, product or account. */
    public boolean isAbout(String id) {
        return request.id().equals(id) || answer.statusById().containsKey(id);
    }

    public boolean succeeded() {
        return answer.succeeded();
    }

    /** Whether it is a purchase that got a 202. */
    public boolean isAccepted() {
        return isPurchase() && succeeded();
    }

    public String buyerId() {
        return request.buyerId();
    }

    public String saleId() {
        return request.saleId();
    }

    public long millis() {
        return answeredAt - sentAt;
    }

    public String describe() {
        return request.describe() + (attempt > 1 ? " (attempt " + attempt + ")" : "") + " -> " + answer.describe();
    }
}
