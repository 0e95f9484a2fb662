package topics;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class JwtServiceTest {

    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Instant LATER = NOW.plusSeconds(900);
    private static RSAKey key;

    @BeforeAll
    static void makeKey() throws JOSEException {
        key = new RSAKeyGenerator(2048).generate();
    }

    @Test
    void thePublicKeyReadsWhatThePrivateKeySigned() throws Exception {
        String token = JwtService.sign(key, 7, LATER);

        assertThat(SignedJWT.parse(token).getHeader().getAlgorithm()).isEqualTo(JWSAlgorithm.RS256);
        assertThat(JwtService.verify(key.toPublicJWK(), token, NOW)).contains(7L);
    }

    @Test
    void anExpiredTokenIsRefused() throws Exception {
        assertThat(JwtService.verify(key.toPublicJWK(), JwtService.sign(key, 7, LATER), LATER.plusSeconds(1)))
                .isEmpty();
    }

    @Test
    void aTokenThatThisKeyDidNotSignIsRefused() throws Exception {
        String[] real = JwtService.sign(key, 7, LATER).split("\\.", -1);
        String[] other = JwtService.sign(key, 8, LATER).split("\\.", -1);
        var claims = new JWTClaimsSet.Builder()
                .subject("7")
                .expirationTime(Date.from(LATER))
                .build();
        var withPublicKeyAsSecret = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        withPublicKeyAsSecret.sign(new MACSigner(key.toRSAPublicKey().getEncoded()));

        assertThat(List.of(
                        real[0] + "." + other[1] + "." + real[2],
                        JwtService.sign(new RSAKeyGenerator(2048).generate(), 7, LATER),
                        new PlainJWT(claims).serialize(),
                        withPublicKeyAsSecret.serialize(),
                        "not a token"))
                .allSatisfy(token -> assertThat(JwtService.verify(key.toPublicJWK(), token, NOW))
                        .isEmpty());
    }
}
