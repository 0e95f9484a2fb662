package dev.stampede.common.auth;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimNames;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import java.text.ParseException;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JoseHeaderNames;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.MappedJwtClaimSetConverter;

/**
 * Verifies access tokens with Nimbus, against auth's public keys. It makes no network call, so it works while auth is down.
 *
 * <p>Spring's {@code NimbusJwtDecoder} wraps the same processor, and is the usual choice. It takes more time for each
 * token, which matters in the gateway: in a flash sale nearly every request brings a new token.
 */
public final class AccessTokens implements JwtDecoder {

    public static final String ISSUER = "stampede-auth";
    public static final String AUDIENCE = "stampede";
    public static final String ROLES_CLAIM = "roles";

    /** When the account was made, in epoch seconds with three decimals. */
    public static final String REGISTERED_AT_CLAIM = "registered_at";

    /** The login that the token belongs to, and its account's generation: how often its logins had been ended by then. */
    public static final String LOGIN_CLAIM = "sid";

    public static final String GENERATION_CLAIM = "gen";

    public static final String ADMIN_ROLE = "admin";
    public static final String BUYER_ROLE = "buyer";

    /** Turns Nimbus's dates into instants. By default Spring would also try, slowly, to make the issuer a URL. */
    private static final MappedJwtClaimSetConverter SPRING_CLAIM_TYPES =
            MappedJwtClaimSetConverter.withDefaults(Map.of(JwtClaimNames.ISS, issuer -> issuer));

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

    public AccessTokens(PublicKeys keys) {
        // The shop chooses the algorithm, and the token does not. For any other algorithm there is no key.
        processor.setJWSKeySelector((header, _) ->
                JWSAlgorithm.RS256.equals(header.getAlgorithm()) ? keys.candidatesFor(header.getKeyID()) : List.of());
        processor.getJWSVerifierFactory().getJCAContext().setProvider(RsaProvider.INSTANCE);

        // By default Nimbus checks neither issuer nor audience, and accepts a token that never expires.
        var claimsVerifier = new DefaultJWTClaimsVerifier<SecurityContext>(
                AUDIENCE,
                new JWTClaimsSet.Builder().issuer(ISSUER).build(),
                Set.of(JWTClaimNames.SUBJECT, JWTClaimNames.EXPIRATION_TIME));
        claimsVerifier.setMaxClockSkew(0);
        processor.setJWTClaimsSetVerifier(claimsVerifier);
    }

    /** The claims of a good token. For any other it throws a {@link BadJwtException} that says why. */
    public JWTClaimsSet verify(String token) {
        try {
            JWTClaimsSet claims = processor.process(parse(token), null);
            checkShopRules(claims);
            return claims;
        } catch (ExpiredJWTException e) {
            throw new BadJwtException("It has expired", e);
        } catch (BadJOSEException e) {
            throw new BadJwtException(String.valueOf(e.getMessage()), e);
        } catch (JOSEException e) {
            throw new IllegalStateException(RsaProvider.INSTANCE + " cannot check RS256", e);
        }
    }

    /** The same for Spring Security, which hands the result to the controllers. */
    @Override
    public Jwt decode(String token) {
        Map<String, Object> claims = SPRING_CLAIM_TYPES.convert(verify(token).getClaims());
        return Jwt.withTokenValue(token)
                .header(JoseHeaderNames.ALG, JWSAlgorithm.RS256.getName())
                .claims(all -> all.putAll(claims))
                .build();
    }

    private static SignedJWT parse(String token) {
        try {
            // Nimbus skips characters that are not Base64, so it would accept endless spellings of one signature.
            var _ = Base64.getUrlDecoder().decode(token.substring(token.lastIndexOf('.') + 1));
            SignedJWT jwt = SignedJWT.parse(token);
            var _ = jwt.getJWTClaimsSet(); // Nimbus reads the claims on first use.
            return jwt;
        } catch (ParseException | RuntimeException e) {
            throw new BadJwtException("It is malformed, or it is not signed with the algorithm RS256", e);
        }
    }

    @SuppressWarnings("JavaUtilDate") // Nimbus gives nothing else.
    private static void checkShopRules(JWTClaimsSet claims) {
        if (claims.getSubject() == null || !Ids.isNumber(claims.getSubject())) {
            throw new BadJwtException("Its sub claim is not the id of an account");
        }
        Date issued = claims.getIssueTime();
        Date expires = claims.getExpirationTime();
        if (expires == null || (issued != null && !expires.after(issued))) {
            throw new BadJwtException("Its exp claim is not a time after it was issued");
        }
    }

    public static long accountId(Jwt token) {
        return Long.parseLong(requireNonNull(token.getSubject()));
    }

    public static boolean isAdmin(Map<String, Object> claims) {
        return claims.get(ROLES_CLAIM) instanceof List<?> roles && roles.contains(ADMIN_ROLE);
    }

    /** Empty in a token that no login has made, such as a test buyer's. */
    public static String loginId(Map<String, Object> claims) {
        return claims.get(LOGIN_CLAIM) instanceof String id ? id : "";
    }

    public static long generation(Map<String, Object> claims) {
        return claims.get(GENERATION_CLAIM) instanceof Number number ? number.longValue() : 0;
    }

    public static Problem loginEnded() {
        return ErrorCode.TOKEN_REFUSED.problem("Its login has been ended");
    }

    public static Problem refused(Exception cause) {
        return ErrorCode.TOKEN_REFUSED.problem(cause.getMessage());
    }
}
