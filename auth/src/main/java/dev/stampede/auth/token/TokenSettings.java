package dev.stampede.auth.token;

import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How long tokens last.
 *
 * @param reuseGrace a refresh token that is sent twice within this time is not taken for stolen. It is probably a retry, or a second tab.
 */
@Validated
@ConfigurationProperties("auth.tokens")
record TokenSettings(
        @NotNull Duration accessLife,
        @NotNull Duration refreshLife,
        @NotNull Duration reuseGrace) {}
