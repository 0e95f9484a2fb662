package dev.stampede.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.converter.RsaKeyConverters;

/** The keys that tokens may be signed with. The file is read again every second, so a rotation needs no restart. */
public final class PublicKeys {
    private final Path file;
    private final AtomicInteger removals = new AtomicInteger();
    private String pems = "";
    private volatile JWKSet current = new JWKSet();
    private volatile Map<String, RSAPublicKey> preparedById = Map.of();

    public PublicKeys(@Value("${stampede.secrets}") String secrets) throws IOException {
        this.file = Path.of(secrets, "jwt-public-key");
        read();
    }

    public JWKSet current() {
        return current;
    }

    /** How often a key has been removed from the file. A token that was verified at a lower count must be verified again. */
    public int removals() {
        return removals.get();
    }

    /**
     * The keys to try on a token: the one that it names, or all if it names none. They are ready for {@link RsaProvider}.
     * Nimbus's own key selector would convert the key again for every token.
     */
    List<RSAPublicKey> candidatesFor(@Nullable String keyId) {
        Map<String, RSAPublicKey> keys = preparedById;
        if (keyId == null) {
            return List.copyOf(keys.values());
        }
        RSAPublicKey key = keys.get(keyId);
        return key == null ? List.of() : List.of(key);
    }

    /** The key as a JSON Web Key (JWK), whose id is its thumbprint. */
    public static RSAKey describe(RSAPublicKey key) {
        try {
            return new RSAKey.Builder(key)
                    .keyUse(KeyUse.SIGNATURE)
                    .algorithm(JWSAlgorithm.RS256)
                    .keyIDFromThumbprint()
                    .build();
        } catch (JOSEException e) {
            throw new IllegalStateException("This Java has no SHA-256", e);
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void read() throws IOException {
        String latest = Files.readString(file);
        if (latest.equals(pems)) {
            return;
        }
        List<JWK> before = current.getKeys();
        List<RSAPublicKey> keys = Stream.of(latest.split("(?=-----BEGIN)"))
                .map(pem ->
                        requireNonNull(RsaKeyConverters.x509().convert(new ByteArrayInputStream(pem.getBytes(UTF_8)))))
                .distinct()
                .toList();
        preparedById = keys.stream().collect(toMap(key -> describe(key).getKeyID(), RsaProvider::prepare));
        current = new JWKSet(keys.stream().<JWK>map(PublicKeys::describe).toList());
        pems = latest;
        if (!current.getKeys().containsAll(before)) {
            removals.incrementAndGet();
        }
    }
}
