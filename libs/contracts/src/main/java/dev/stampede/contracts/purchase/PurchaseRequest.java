package dev.stampede.contracts.purchase;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;

/** The body of a purchase. It may be left out, as may each field. */
public record PurchaseRequest(
        @Min(1) @Max(MAX_QUANTITY) @Nullable Integer quantity,
        @JsonProperty("wait") @Nullable Boolean waitInLine) {

    public static final int MAX_QUANTITY = 100;
    public static final PurchaseRequest DEFAULT = new PurchaseRequest(null, null);

    public int units() {
        return requireNonNullElse(quantity, 1);
    }

    public boolean wouldWait() {
        return Boolean.TRUE.equals(waitInLine);
    }
}
