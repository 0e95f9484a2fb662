package dev.stampede.gateway.limit;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The three limits.
 *
 * @param api for each buyer, or each address when not signed in
 * @param purchase for each buyer
 * @param login for each address, on the routes that take a password
 */
@Validated
@ConfigurationProperties(prefix = "stampede.limits", ignoreUnknownFields = false)
public record Limits(
        @Valid @NotNull Limit api,
        @Valid @NotNull Limit purchase,
        @Valid @NotNull Limit login) {

    /** The id of the route that has the login limit. */
    public static final String LOGIN_ROUTE = "login";
}
