package dev.stampede.auth.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stampede.auth.account.Account;
import dev.stampede.common.auth.AccessTokens;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.stereotype.Component;

/** Signs access tokens. Only this service has the private key. */
@Component
public class TokenSigner {

    private final RSAKey key;
    private final JWSSigner signer;

    TokenSigner(AccessTokens checker, @Value("${jwt-private-key}") String pem) throws JOSEException {
        key = new RSAKey.Builder(checker.publicKey())
                .privateKey(RsaKeyConverters.pkcs8().convert(new ByteArrayInputStream(pem.getBytes(UTF_8))))
                .keyUse(KeyUse.SIGNATURE)
                .algorithm(JWSAlgorithm.RS256)
                .keyIDFromThumbprint()
                .build();
        signer = new RSASSASigner(key);
    }

    @SuppressWarnings("JavaUtilDate") // Nimbus takes nothing else.
    public String sign(Account account, Duration life) {
        Instant now = Instant.now();
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(),
                new JWTClaimsSet.Builder()
                        .issuer(AccessTokens.ISSUER)
                        .audience(AccessTokens.AUDIENCE)
                        .subject(Long.toString(account.id()))
                        .claim(AccessTokens.ROLES_CLAIM, account.roles())
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(life)))
                        .build());
        try {
            token.sign(signer);
        } catch (JOSEException e) {
            throw new IllegalStateException("The signing key cannot sign", e);
        }
        return token.serialize();
    }

    Map<String, Object> publicKeySet() {
        return new JWKSet(key.toPublicJWK()).toJSONObject();
    }
}
