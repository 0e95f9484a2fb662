package dev.stampede.sandbox.refund;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** The body of a refund call. It names the trade by either of its numbers. */
record RefundRequest(
        @Size(min = 1, max = 32) @Nullable String transactionId,
        @Size(min = 6, max = 32) @Nullable String outTradeNo,

        @NotNull @Pattern(regexp = "[0-9A-Za-z_|*@-]{1,64}", message = "must be 1 to 64 letters, digits or _-|*@")
        String outRefundNo,

        @CodePointLength(max = 80, message = "must have at most 80 characters") @Nullable
        String reason,

        @Nullable String notifyUrl,
        @NotNull @Valid Amount amount) {

    record Amount(
            @NotNull @Min(1) Long refund,
            @NotNull @Min(1) Long total,

            @NotNull @Pattern(regexp = "CNY", message = "must be CNY")
            String currency) {}
}
