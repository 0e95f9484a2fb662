package dev.stampede.sandbox.fault;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.contracts.WireName;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;

/** How the sandbox misbehaves. A switch that is left out is off. */
@Schema(name = "SandboxFaults")
public record Faults(
        Boolean dropCallbacks,
        @Min(0) @Max(100) Integer duplicateCallbacks,
        @Min(0) @Max(120_000) Integer delayMillis,
        @DecimalMin("0") @DecimalMax("1") Double errorRate,
        ErrorKind errorKind,
        Boolean acceptAfterClose,
        Calls errorCalls,
        RefundResult refundResult,
        Boolean holdBills) {

    static final Faults NONE =
            new Faults(false, 0, 0, 0.0, ErrorKind.SYSTEM_ERROR, false, Calls.ALL, RefundResult.SUCCESS, false);

    public Faults {
        dropCallbacks = requireNonNullElse(dropCallbacks, false);
        duplicateCallbacks = requireNonNullElse(duplicateCallbacks, 0);
        delayMillis = requireNonNullElse(delayMillis, 0);
        errorRate = requireNonNullElse(errorRate, 0.0);
        errorKind = requireNonNullElse(errorKind, ErrorKind.SYSTEM_ERROR);
        acceptAfterClose = requireNonNullElse(acceptAfterClose, false);
        errorCalls = requireNonNullElse(errorCalls, Calls.ALL);
        refundResult = requireNonNullElse(refundResult, RefundResult.SUCCESS);
        holdBills = requireNonNullElse(holdBills, false);
    }

    /** How a call that {@code errorRate} picks fails. */
    public enum ErrorKind implements WireName {
        SYSTEM_ERROR,
        HTML_502,
        FREQUENCY_LIMITED,
        LOST_REPLY
    }

    /** The calls that {@code errorRate} applies to. */
    public enum Calls implements WireName {
        ALL,
        PREPAY,
        QUERY,
        CLOSE,
        REFUND,
        BILL;

        boolean include(String method, String path) {
            return this == ALL || this == of(method, path);
        }

        private static Calls of(String method, String path) {
            if (path.startsWith("/v3/refund/")) {
                return REFUND;
            }
            if (path.startsWith("/v3/bill")) {
                return BILL;
            }
            if (method.equals("GET")) {
                return QUERY;
            }
            return path.endsWith("/close") ? CLOSE : PREPAY;
        }
    }

    /** What becomes of a refund. */
    public enum RefundResult implements WireName {
        SUCCESS,
        /** It stays PROCESSING until the switch changes. */
        PROCESSING,
        CLOSED,
        ABNORMAL,
        /** It is refused, as if the merchant's balance were too low. */
        NOT_ENOUGH
    }
}
