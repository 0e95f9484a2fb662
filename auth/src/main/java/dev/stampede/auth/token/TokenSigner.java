package dev.stampede.auth.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stampede.auth.account.Account;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.PublicKeys;
import dev.stampede.common.auth.RsaProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.RSAPublicKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.converter.RsaKeyConverters;
import org.springframework.stereotype.Component;

/** Signs access tokens. Only this service has the private key. */
@Component
public class TokenSigner {

    private record Key(String id, JWSSigner signer) {}

    private final Path file;
    private String pem = "";
    private volatile Key key;

    TokenSigner(@Value("${stampede.secrets}") String secrets) throws IOException, GeneralSecurityException {
        file = Path.of(secrets, "jwt-private-key");
        key = parse(Files.readString(file));
    }

    /** A rotation replaces the file, once every service knows the new public key. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void readKey() throws IOException, GeneralSecurityException {
        String latest = Files.readString(file);
        if (!latest.equals(pem)) {
            key = parse(latest);
            pem = latest;
        }
    }

    public String sign(Account account, Duration life) {
        return sign(account.id(), account.roles(), account.createdAt(), life);
    }

    public String sign(long accountId, List<String> roles, Instant registeredAt, Duration life) {
        return sign(new JWTClaimsSet.Builder(), accountId, roles, registeredAt, life);
    }

    /** This token names its login, so that the gateways can refuse it once that is ended. */
    String signForLogin(Account account, String loginId, Duration life) {
        var claims = new JWTClaimsSet.Builder()
                .claim(AccessTokens.LOGIN_CLAIM, loginId)
                .claim(AccessTokens.GENERATION_CLAIM, account.generation());
        return sign(claims, account.id(), account.roles(), account.createdAt(), life);
    }

    @SuppressWarnings("JavaUtilDate") // Nimbus takes nothing else.
    private String sign(
            JWTClaimsSet.Builder claims, long accountId, List<String> roles, Instant registeredAt, Duration life) {
        Instant now = Instant.now();
        Key signing = key;
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(signing.id()).build(),
                claims.issuer(AccessTokens.ISSUER)
                        .audience(AccessTokens.AUDIENCE)
                        .subject(Long.toString(accountId))
                        .claim(AccessTokens.ROLES_CLAIM, roles)
                        .claim(AccessTokens.REGISTERED_AT_CLAIM, BigDecimal.valueOf(registeredAt.toEpochMilli(), 3))
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(life)))
                        .build());
        try {
            token.sign(signing.signer());
        } catch (JOSEException e) {
            throw new IllegalStateException("The signing key cannot sign", e);
        }
        return token.serialize();
    }

    private static Key parse(String pem) throws GeneralSecurityException {
        var key = (RSAPrivateCrtKey)
                requireNonNull(RsaKeyConverters.pkcs8().convert(new ByteArrayInputStream(pem.getBytes(UTF_8))));
        var publicHalf = (RSAPublicKey) KeyFactory.getInstance("RSA")
                .generatePublic(new RSAPublicKeySpec(key.getModulus(), key.getPublicExponent()));
        var signer = new RSASSASigner(RsaProvider.prepare(key));
        signer.getJCAContext().setProvider(RsaProvider.INSTANCE);
        return new Key(PublicKeys.describe(publicHalf).getKeyID(), signer);
    }
}
