package topics;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;

/** Signs logins with a private RSA key. Any service can check them with the public key, and needs no session store. */
class JwtService {

    private JwtService() {}

    /** A token signed with RS256, whose subject is the buyer. */
    static String sign(RSAKey privateKey, long buyer, Instant expiresAt) throws JOSEException {
        var claims = new JWTClaimsSet.Builder()
                .subject(Long.toString(buyer))
                .expirationTime(Date.from(expiresAt))
                .build();
        var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims);
        jwt.sign(new RSASSASigner(privateKey));
        return jwt.serialize();
    }

    /** The token's buyer. Empty unless it is signed with RS256 by that key's private half, and has not expired. */
    static Optional<Long> verify(RSAKey publicKey, String token, Instant now) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            // The sender writes the header, so the algorithm must be ours and not the one that it names.
            if (!jwt.getHeader().getAlgorithm().equals(JWSAlgorithm.RS256)
                    || !jwt.verify(new RSASSAVerifier(publicKey))) {
                return Optional.empty();
            }
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            boolean isCurrent = claims.getExpirationTime() != null
                    && now.isBefore(claims.getExpirationTime().toInstant());
            return isCurrent ? Optional.of(Long.valueOf(claims.getSubject())) : Optional.empty();
        } catch (ParseException | JOSEException notOurs) {
            return Optional.empty();
        }
    }
}
