package dev.stampede.sandbox.fault;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.WireName;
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
        Boolean acceptAfterClose) {

    static final Faults NONE = new Faults(false, 0, 0, 0.0, ErrorKind.SYSTEM_ERROR, false);

    public Faults {
        dropCallbacks = requireNonNullElse(dropCallbacks, false);
        duplicateCallbacks = requireNonNullElse(duplicateCallbacks, 0);
        delayMillis = requireNonNullElse(delayMillis, 0);
        errorRate = requireNonNullElse(errorRate, 0.0);
        errorKind = requireNonNullElse(errorKind, ErrorKind.SYSTEM_ERROR);
        acceptAfterClose = requireNonNullElse(acceptAfterClose, false);
    }

    /** How a call that {@code errorRate} picks fails. */
    public enum ErrorKind implements WireName {
        SYSTEM_ERROR,
        HTML_502,
        FREQUENCY_LIMITED,
        LOST_REPLY
    }
}
