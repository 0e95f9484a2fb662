package dev.stampede.gateway.limit;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;

/**
 * A token bucket's size and speed. The bounds are there so that no setting switches the limiter off.
 *
 * @param rate permits a second
 */
public record Limit(
        @DecimalMin("0.001") @DecimalMax("100000") double rate,
        @Min(1) @Max(1_000_000) int capacity) {

    long microsPerPermit() {
        return Math.round(1_000_000 / rate);
    }

    long microsToFill() {
        return microsPerPermit() * capacity;
    }
}
