package dev.stampede.common.servers;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import org.springframework.boot.ssl.pem.PemContent;

/** MySQL's driver takes certificates only as a key store in a file. */
final class TrustStore {
    /** The format wants one. The file holds nothing secret. */
    static final String PASSWORD = "certificates";

    private TrustStore() {}

    /** Returns the URL of a new temporary file. */
    static String write(String pem) {
        checkArgument(
                pem.contains("BEGIN CERTIFICATE"),
                "STAMPEDE_SERVER_CA must be the text of a PEM file, as from \"$(cat ca.pem)\".");
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate certificate : PemContent.of(pem).getCertificates()) {
                store.setCertificateEntry("ca-" + store.size(), certificate);
            }
            Path file = Files.createTempFile("stampede-ca-", ".p12");
            file.toFile().deleteOnExit();
            try (var out = Files.newOutputStream(file)) {
                store.store(out, PASSWORD.toCharArray());
            }
            return file.toUri().toString();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("STAMPEDE_SERVER_CA could not be stored", e);
        }
    }
}
