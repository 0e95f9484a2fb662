package dev.stampede.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;

/** The tokens here are signed by the JDK, so the tests also show that the two providers agree. */
class AccessTokensTest {
    private static final String HEADER = "{'alg':'RS256'}";
    private static final String CLAIMS =
            "{'iss':'stampede-auth','aud':'stampede','sub':'7','roles':['admin'],'iat':1,'exp':4000000000}";

    private static KeyPair older;
    private static KeyPair newer;
    private static AccessTokens tokens;

    @BeforeAll
    static void trustTwoKeys(@TempDir Path secrets) throws GeneralSecurityException, IOException {
        older = newKey();
        newer = newKey();
        Files.writeString(secrets.resolve("jwt-public-key"), pem(older) + pem(newer));
        tokens = new AccessTokens(new PublicKeys(secrets.toString()));
    }

    @Test
    void aTokenFromAnyTrustedKeyIsRead() throws GeneralSecurityException {
        for (KeyPair key : new KeyPair[] {older, newer}) {
            Jwt token = tokens.decode(sign(HEADER, CLAIMS, key));

            assertThat(AccessTokens.accountId(token)).isEqualTo(7);
            assertThat(AccessTokens.isAdmin(token.getClaims())).isTrue();
        }
    }

    @Test
    void aTokenThatNamesAKeyMustBeFromThatKey() throws GeneralSecurityException {
        String id = PublicKeys.describe((RSAPublicKey) newer.getPublic()).getKeyID();
        String header = "{'alg':'RS256','kid':'" + id + "'}";

        assertThat(tokens.decode(sign(header, CLAIMS, newer)).getSubject()).isEqualTo("7");
        assertRefused(sign(header, CLAIMS, older), "signature");
        assertRefused(sign(HEADER, CLAIMS, newKey()), "signature");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            RS256            | none                  | algorithm
            RS256            | HS256                 | algorithm
            RS256            | RS512                 | algorithm
            'RS256'          | 'RS256','kid':'gone'  | no matching key
            'RS256'          | 'RS256','crit':['x']  | rejected
            4000000000       | 2                     | expired
            'exp'            | 'other'               | exp
            4000000000       | 'soon'                | malformed
            4000000000       | null                  | ""
            'iat':1          | 'iat':4000000001      | exp
            'iss'            | 'other'               | iss
            'aud'            | 'other'               | aud
            '7'              | null                  | sub
            'iat':1          | 'nbf':3999999999      | before
            stampede-auth    | another               | iss
            'stampede'       | ['another']           | aud
            '7'              | '7 or 8'              | sub
            'sub'            | 'other'               | sub
            """)
    void aWellSignedTokenIsStillRefusedFor(String right, String wrong, String reason) throws GeneralSecurityException {
        assertRefused(sign(HEADER.replace(right, wrong), CLAIMS.replace(right, wrong), newer), reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "..", "a.b.c", "a.b.c.d", "bnVsbA.e30.", "W10.e30.", "é.é.é"})
    void textThatIsNoTokenIsMalformed(String text) {
        assertRefused(text, "malformed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "[]", "7", "{'alg':null}", "{'alg':'RS256','jwk':{},'x5c':[7],'aud':[7]}", "{'a':"})
    void oddJsonIsRefusedAndIsNoFault(String json) throws GeneralSecurityException {
        assertRefused(sign(json, CLAIMS, newer), "");
        assertRefused(sign(HEADER, json, newer), "");
    }

    @Test
    void deeplyNestedJsonIsRefusedAndIsNoFault() throws GeneralSecurityException {
        String json = "{'a':" + "[".repeat(5000) + "]".repeat(5000) + "}";

        assertRefused(sign(json, CLAIMS, newer), "");
        assertRefused(sign(HEADER, json, newer), "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"!", " ", "=", "é"})
    void aSignatureWithAStrayCharacterIsMalformed(String stray) throws GeneralSecurityException {
        String token = sign(HEADER, CLAIMS, newer);

        assertRefused(new StringBuilder(token).insert(token.length() - 9, stray).toString(), "malformed");
    }

    @Test
    void aTokenExpiresWithNoGrace() throws GeneralSecurityException {
        String justNow = Long.toString(Instant.now().getEpochSecond() - 1);

        assertRefused(sign(HEADER, CLAIMS.replace("4000000000", justNow), newer), "expired");
    }

    @Test
    void aNewKeyKeepsTheOldTokensGoodAndARemovedKeyDoesNot(@TempDir Path secrets) throws Exception {
        Path file = Files.writeString(secrets.resolve("jwt-public-key"), pem(older));
        var keys = new PublicKeys(secrets.toString());
        var verifier = new AccessTokens(keys);
        String oldToken = sign(HEADER, CLAIMS, older);

        Files.writeString(file, pem(newer) + pem(older));
        keys.read();
        assertThat(verifier.verify(oldToken).getSubject()).isEqualTo("7");
        assertThat(keys.removals()).isZero();

        Files.writeString(file, pem(newer));
        keys.read();
        assertThatThrownBy(() -> verifier.verify(oldToken)).isInstanceOf(BadJwtException.class);
        assertThat(verifier.verify(sign(HEADER, CLAIMS, newer)).getSubject()).isEqualTo("7");
        assertThat(keys.removals()).isOne();
    }

    @Test
    void noDamagedTokenIsAccepted() throws GeneralSecurityException {
        String token = sign(HEADER, CLAIMS, newer);
        var random = new Random(1);
        for (int i = 0; i < 500; i++) {
            // The last character has spare bits.
            int place = random.nextInt(token.length() - 1);
            var changed = new StringBuilder(token);
            changed.setCharAt(place, (char) (token.charAt(place) ^ (1 << random.nextInt(7))));

            assertRefused(changed.toString(), "");
            assertRefused(token.substring(0, place), "");
        }
    }

    @Test
    void whatTheFastProviderSignsTheJdkAccepts() throws Exception {
        var signer = new RSASSASigner(RsaProvider.prepare((RSAPrivateKey) newer.getPrivate()));
        signer.getJCAContext().setProvider(RsaProvider.INSTANCE);
        var token = new JWSObject(new JWSHeader(JWSAlgorithm.RS256), new Payload("{}"));

        token.sign(signer);

        assertThat(token.verify(new RSASSAVerifier((RSAPublicKey) newer.getPublic())))
                .isTrue();
    }

    private static void assertRefused(String token, String reason) {
        assertThatThrownBy(() -> tokens.decode(token))
                .as(token)
                .isInstanceOf(BadJwtException.class)
                .hasMessageContaining(reason);
    }

    private static String sign(String header, String claims, KeyPair key) throws GeneralSecurityException {
        String signed = base64(header.replace('\'', '"').getBytes(UTF_8)) + "."
                + base64(claims.replace('\'', '"').getBytes(UTF_8));
        Signature rsa = Signature.getInstance("SHA256withRSA");
        rsa.initSign(key.getPrivate());
        rsa.update(signed.getBytes(UTF_8));
        return signed + "." + base64(rsa.sign());
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static KeyPair newKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        return generator.generateKeyPair();
    }

    private static String pem(KeyPair key) {
        return "-----BEGIN PUBLIC KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(key.getPublic().getEncoded())
                + "\n-----END PUBLIC KEY-----\n";
    }
}
