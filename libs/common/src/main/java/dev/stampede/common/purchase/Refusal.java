package dev.stampede.common.purchase;

import dev.stampede.common.api.Problem;
import dev.stampede.common.api.WireName;
import java.util.List;
import java.util.Locale;

/** The usual reasons to refuse a purchase. A name in lower case is the error code, except that every 503 is "unavailable". */
public enum Refusal implements WireName {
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

    /** Seckill says here why Redis lacks a sale: {@link #NOT_FOUND}, {@link #ENDED} or {@link #LOADING}. */
    public static final String MISSING_SALE_PATH = "/internal/missing-sale";

    private final int status;
    private final String detail;
    private final String code;

    Refusal(int status, String detail) {
        this.status = status;
        this.detail = detail;
        this.code = wireName();
    }

    public static Refusal ofCode(String code) {
        return valueOf(code.toUpperCase(Locale.ROOT));
    }

    public String code() {
        return code;
    }

    public PurchaseResult.Refused result() {
        return PurchaseResult.Refused.of(status, code, detail);
    }

    /** The refusal, with the tickets that the buyer already has. */
    public PurchaseResult.Refused resultWith(List<Ticket> tickets) {
        return new PurchaseResult.Refused(status, code, detail, tickets, 1);
    }

    public Problem problem() {
        return status == 503 ? Problem.of(status, detail) : Problem.of(status, code, detail);
    }
}
