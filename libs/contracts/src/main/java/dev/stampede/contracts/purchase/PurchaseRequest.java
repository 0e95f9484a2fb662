package dev.stampede.contracts.purchase;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;

/** The body of a purchase. It may be left out, as may each field. */
public record PurchaseRequest(
        @Min(1) @Max(MAX_QUANTITY) @Nullable Integer quantity,
        @JsonProperty("wait") @Nullable Boolean waitInLine) {

    public static final int MAX_QUANTITY = 100;
    public static final PurchaseRequest DEFAULT = new PurchaseRequest(null, null);

    /** Returns this body, or ends the request as a 400. */
    public PurchaseRequest checked() {
        if (units() < 1 || units() > MAX_QUANTITY) {
            throw ErrorCode.NOT_BETWEEN.exception("quantity", 1, MAX_QUANTITY);
        }
        if (wouldWait() && units() != 1) {
            throw ErrorCode.LINE_IS_FOR_ONE_UNIT.exception();
        }
        return this;
    }

    public int units() {
        return requireNonNullElse(quantity, 1);
    }

    public boolean wouldWait() {
        return Boolean.TRUE.equals(waitInLine);
    }
}
