package topics;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.RSAKey;
import java.time.Instant;
import java.util.Optional;

/** Signs logins with a private RSA key. Any service can check them with the public key, and needs no session store. */
class JwtService {

    private JwtService() {}

    /** A token signed with RS256, whose subject is the buyer. */
    static String sign(RSAKey privateKey, long buyer, Instant expiresAt) throws JOSEException {
        throw new UnsupportedOperationException("write this method of JwtService");
    }

    /** The token's buyer. Empty unless it is signed with RS256 by that key's private half, and has not expired. */
    static Optional<Long> verify(RSAKey publicKey, String token, Instant now) {
        throw new UnsupportedOperationException("write this method of JwtService");
    }
}
