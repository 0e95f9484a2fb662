package dev.stampede.gateway.limit;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The rate limits.
 *
 * @param api for each buyer, or each address when not signed in
 * @param purchase for each buyer
 * @param login for each address, on the routes that take a password
 * @param payment for each address, on the provider's callback and the sandbox, where the requests for many buyers come from one address
 * @param redisTimeout how long Redis may take before each gateway counts by itself
 */
@Validated
@ConfigurationProperties(prefix = "stampede.limits", ignoreUnknownFields = false)
public record Limits(
        @Valid @NotNull Limit api,
        @Valid @NotNull Limit purchase,
        @Valid @NotNull Limit login,
        @Valid @NotNull Limit payment,
        @NotNull @DurationMin(millis = 10) Duration redisTimeout) {

    // The ids of the routes that do not have the limit "api".
    public static final String LOGIN_ROUTE = "login";
    public static final String CALLBACK_ROUTE = "callback";
    public static final String SANDBOX_ROUTE = "sandbox";
}
