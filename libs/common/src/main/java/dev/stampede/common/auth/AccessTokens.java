package dev.stampede.common.auth;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.MappedJwtClaimSetConverter;

/** Checks access tokens against auth's public keys. It makes no network call, so it works while auth is down. */
public final class AccessTokens implements JwtDecoder {

    public static final String ISSUER = "stampede-auth";
    public static final String AUDIENCE = "stampede";
    public static final String ROLES_CLAIM = "roles";

    /** When the account was made, in epoch seconds with three decimals. */
    public static final String REGISTERED_AT_CLAIM = "registered_at";

    public static final String ADMIN_ROLE = "admin";
    public static final String BUYER_ROLE = "buyer";

    /** Turns seconds into times, and one audience into a list. Spring would also try, slowly, to make the issuer a URL. */
    private static final MappedJwtClaimSetConverter CLAIM_TYPES =
            MappedJwtClaimSetConverter.withDefaults(Map.of(JwtClaimNames.ISS, issuer -> issuer));

    private final PublicKeys keys;
    private final OAuth2TokenValidator<Jwt> validator;

    public AccessTokens(PublicKeys keys) {
        this.keys = keys;
        // Spring's defaults check neither issuer nor audience, and accept a token that never expires.
        var expiry = new JwtTimestampValidator(Duration.ZERO);
        expiry.setAllowEmptyExpiryClaim(false);
        validator = new DelegatingOAuth2TokenValidator<>(
                expiry,
                new JwtIssuerValidator(ISSUER),
                new JwtAudienceValidator(AUDIENCE),
                new JwtClaimValidator<String>(JwtClaimNames.SUB, id -> id != null && Ids.isNumber(id)));
    }

    @Override
    public Jwt decode(String token) {
        Jwt jwt = toJwt(token, SignedToken.verify(token, keys));
        var errors = validator.validate(jwt).getErrors();
        if (!errors.isEmpty()) {
            throw new JwtValidationException(
                    String.valueOf(errors.iterator().next().getDescription()), errors);
        }
        return jwt;
    }

    private static Jwt toJwt(String token, SignedToken signed) {
        try {
            return Jwt.withTokenValue(token)
                    .headers(header -> header.putAll(signed.header()))
                    .claims(claims -> claims.putAll(CLAIM_TYPES.convert(signed.claims())))
                    .build();
        } catch (RuntimeException wrongType) {
            throw new BadJwtException("Its claims are malformed: " + wrongType.getMessage());
        }
    }

    public static long accountId(Jwt token) {
        return Long.parseLong(requireNonNull(token.getSubject()));
    }

    public static boolean isAdmin(Jwt token) {
        return token.getClaims().get(ROLES_CLAIM) instanceof List<?> roles && roles.contains(ADMIN_ROLE);
    }

    public static Problem refused(Exception cause) {
        return ErrorCode.TOKEN_REFUSED.problem(cause.getMessage());
    }
}
