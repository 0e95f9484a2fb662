package dev.stampede.sandbox.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Encrypts what a callback carries, with the APIv3 key that the merchant also has. */
@Component
public class ResourceCipher {

    private static final int TAG_BITS = 128;

    private final SecretKeySpec key;

    ResourceCipher(@Value("${api-v3-key}") String secret) {
        byte[] bytes = secret.getBytes(UTF_8);
        Assert.isTrue(bytes.length == 32, "The secret api-v3-key must have 32 bytes");
        key = new SecretKeySpec(bytes, "AES");
    }

    public Resource encrypt(String type, Object content) {
        String nonce = RandomText.letters(12);
        try {
            var aes = Cipher.getInstance("AES/GCM/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(TAG_BITS, nonce.getBytes(UTF_8)));
            aes.updateAAD(type.getBytes(UTF_8));
            byte[] sealed = aes.doFinal(WechatJson.write(content).getBytes(UTF_8));
            return new Resource(type, "AEAD_AES_256_GCM", Base64.getEncoder().encodeToString(sealed), nonce, type);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("api-v3-key cannot encrypt", e);
        }
    }

    public record Resource(
            String originalType, String algorithm, String ciphertext, String nonce, String associatedData) {}
}
