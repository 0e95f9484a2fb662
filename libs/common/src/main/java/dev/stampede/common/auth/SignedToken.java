package dev.stampede.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.Map;
import org.springframework.security.oauth2.jwt.BadJwtException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * A token whose RS256 signature is right. Its text is {@code header.claims.signature}, each part in Base64 (RFC 7515).
 *
 * <p>Nimbus makes the tokens, and could read them too. But its parser takes longer than the RSA check does, and in a
 * flash sale the gateway reads a new token for nearly every request.
 */
record SignedToken(Map<String, Object> header, Map<String, Object> claims) {
    private static final ObjectReader JSON_OBJECT =
            JsonMapper.shared().readerFor(new TypeReference<Map<String, Object>>() {});

    /** Throws a {@link BadJwtException} that says why, unless one of {@code keys} has signed the token. */
    static SignedToken verify(String token, PublicKeys keys) {
        String[] parts = token.split("\\.", -1);
        if (parts.length != 3) {
            throw malformed();
        }
        Map<String, Object> header = readJson(parts[0]);
        // A token must not choose its own algorithm, such as "none".
        if (!"RS256".equals(header.get("alg"))) {
            throw new BadJwtException("Its algorithm must be RS256");
        }
        if (header.containsKey("crit")) {
            throw new BadJwtException("It needs an extension that this shop does not have");
        }
        byte[] signed = token.substring(0, token.lastIndexOf('.')).getBytes(UTF_8);
        byte[] signature = decode(parts[2]);
        for (RSAPublicKey key : keys.candidatesFor(header.get("kid") instanceof String id ? id : null)) {
            if (isSignedBy(key, signed, signature)) {
                return new SignedToken(header, readJson(parts[1]));
            }
        }
        throw new BadJwtException("Its signature is not from a key of this shop");
    }

    private static boolean isSignedBy(RSAPublicKey key, byte[] signed, byte[] signature) {
        try {
            Signature rsa = Signature.getInstance("SHA256withRSA", RsaProvider.INSTANCE);
            rsa.initVerify(key);
            rsa.update(signed);
            return rsa.verify(signature);
        } catch (SignatureException wrongLength) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(RsaProvider.INSTANCE + " cannot check RS256", e);
        }
    }

    private static Map<String, Object> readJson(String part) {
        try {
            Map<String, Object> object = JSON_OBJECT.readValue(decode(part));
            if (object == null) {
                throw malformed();
            }
            return object;
        } catch (JacksonException notAnObject) {
            throw malformed();
        }
    }

    private static byte[] decode(String part) {
        try {
            return Base64.getUrlDecoder().decode(part);
        } catch (IllegalArgumentException notBase64) {
            throw malformed();
        }
    }

    private static BadJwtException malformed() {
        return new BadJwtException("It is malformed");
    }
}
