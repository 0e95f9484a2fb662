package dev.stampede.common.purchase;

import dev.stampede.common.api.Problem;
import dev.stampede.common.api.WireName;

/** Every way a purchase can end. A refusal's name is its error code. */
public enum Verdict implements WireName {
    ACCEPTED(202, "The units are reserved, or the buyer is in line."),
    NOT_FOUND(404, "There is no sale with this id."),
    NOT_STARTED(409, "The sale has not started yet."),
    ENDED(409, "The sale has ended."),
    LIMIT_REACHED(409, "This would take you past the sale's limit per buyer, or put you in its line twice."),
    NOT_ENOUGH_STOCK(409, "Fewer units are left than you asked for."),
    SOLD_OUT(409, "The sale is sold out."),
    LINE_FULL(409, "The line is full."),
    KEY_REUSED(422, "You have already used this Idempotency-Key with a different body."),
    LOADING(503, "The sale is being loaded. Try again in a moment."),
    BACKLOGGED(503, "Too many orders are waiting to be stored. Try again in a moment."),
    OVERLOADED(503, "Too many purchases are waiting. Try again in a moment."),
    UNKNOWN(503, "The outcome is not known. Repeat the purchase with the same Idempotency-Key to learn it.");

    private final int status;
    private final String detail;

    Verdict(int status, String detail) {
        this.status = status;
        this.detail = detail;
    }

    public Problem problem() {
        return status == 503 ? Problem.of(status, detail) : Problem.of(status, wireName(), detail);
    }
}
