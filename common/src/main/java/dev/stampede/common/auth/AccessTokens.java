package dev.stampede.common.auth;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import java.time.Duration;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** Checks access tokens against auth's public keys. It calls nobody, so buying goes on while auth is down. */
public final class AccessTokens implements JwtDecoder {

    public static final String ISSUER = "stampede-auth";
    public static final String AUDIENCE = "stampede";
    public static final String ROLES_CLAIM = "roles";
    public static final String ADMIN_ROLE = "admin";
    public static final String BUYER_ROLE = "buyer";

    private final NimbusJwtDecoder decoder;

    public AccessTokens(PublicKeys keys) {
        decoder = NimbusJwtDecoder.withJwkSource((selector, _) -> selector.select(keys.current()))
                .jwsAlgorithm(SignatureAlgorithm.RS256)
                .build();
        // Spring's defaults check neither issuer nor audience, and accept a token that never expires.
        var expiry = new JwtTimestampValidator(Duration.ZERO);
        expiry.setAllowEmptyExpiryClaim(false);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                expiry,
                new JwtIssuerValidator(ISSUER),
                new JwtAudienceValidator(AUDIENCE),
                new JwtClaimValidator<String>(JwtClaimNames.SUB, id -> id != null && Ids.isNumber(id))));
    }

    @Override
    public Jwt decode(String token) {
        return decoder.decode(token);
    }

    public static long accountId(Jwt token) {
        return Long.parseLong(requireNonNull(token.getSubject()));
    }

    public static Problem missing() {
        return Problem.of(401, "Sign in first, and send the access token as \"Authorization: Bearer TOKEN\".");
    }

    public static Problem refused(Exception cause) {
        String reason = String.valueOf(cause.getMessage()).replaceFirst("^An error occurred .*? Jwt: ", "");
        return Problem.of(401, "The access token was refused: " + reason);
    }
}
