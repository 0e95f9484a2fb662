package dev.stampede.common.auth;

import com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.Provider;
import java.security.Security;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import org.slf4j.LoggerFactory;

/**
 * The library that signs and checks tokens. Amazon Corretto Crypto Provider is about twice as fast as the JDK,
 * but it is native code. Where it does not load, as on Windows, the JDK's provider gives the same results.
 */
public final class RsaProvider {
    public static final Provider INSTANCE = choose();

    private RsaProvider() {}

    /** The key in the provider's own form. Given any other form, the provider converts it again for every token. */
    public static RSAPublicKey prepare(RSAPublicKey key) {
        return (RSAPublicKey) translate(key);
    }

    public static RSAPrivateKey prepare(RSAPrivateKey key) {
        return (RSAPrivateKey) translate(key);
    }

    private static Key translate(Key key) {
        try {
            return KeyFactory.getInstance("RSA", INSTANCE).translateKey(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(INSTANCE + " cannot use this RSA key", e);
        }
    }

    private static Provider choose() {
        Throwable failure = AmazonCorrettoCryptoProvider.INSTANCE.getLoadingError();
        if (failure == null) {
            return AmazonCorrettoCryptoProvider.INSTANCE;
        }
        LoggerFactory.getLogger(RsaProvider.class)
                .info("Using the JDK's RSA, because the native one did not load: {}", failure.toString());
        return Security.getProvider("SunRsaSign");
    }
}
