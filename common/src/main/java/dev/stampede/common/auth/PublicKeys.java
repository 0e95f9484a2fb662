package dev.stampede.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.converter.RsaKeyConverters;

/** The keys that tokens may be signed with. The file is read again every second, so a rotation needs no restart. */
public final class PublicKeys {
    /** Published when a key is no longer among them. */
    public record Withdrawal() {}

    private final Path file;
    private final ApplicationEventPublisher events;
    private String pems = "";
    private volatile JWKSet current = new JWKSet();

    public PublicKeys(@Value("${stampede.secrets}") String secrets, ApplicationEventPublisher events)
            throws IOException {
        this.file = Path.of(secrets, "jwt-public-key");
        this.events = events;
        read();
    }

    public JWKSet current() {
        return current;
    }

    /** As it is published, with its thumbprint for an id. */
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
        current = new JWKSet(Stream.of(latest.split("(?=-----BEGIN)"))
                .map(pem -> RsaKeyConverters.x509().convert(new ByteArrayInputStream(pem.getBytes(UTF_8))))
                .<JWK>map(key -> describe(requireNonNull(key)))
                .distinct()
                .toList());
        pems = latest;
        if (!current.getKeys().containsAll(before)) {
            events.publishEvent(new Withdrawal());
        }
    }
}
