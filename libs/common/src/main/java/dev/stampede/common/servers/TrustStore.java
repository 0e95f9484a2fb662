package dev.stampede.common.servers;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.springframework.boot.ssl.pem.PemContent;

/** MySQL's driver takes certificates only as a key store in a file. */
final class TrustStore {
    /** The format wants one. The file holds nothing secret. */
    static final String PASSWORD = "certificates";

    private TrustStore() {}

    static String read(String file) {
        try {
            return Files.readString(Path.of(file), ISO_8859_1);
        } catch (IOException e) {
            throw new IllegalStateException("STAMPEDE_SERVER_CA_FILE cannot be read: " + e, e);
        }
    }

    /** Returns the URL of a new temporary file. It has Java's own roots too, because the two servers may have different CAs. */
    static String write(String pem) {
        checkArgument(
                pem.contains("BEGIN CERTIFICATE"),
                "STAMPEDE_SERVER_CA_FILE must name a PEM file with certificates, or STAMPEDE_SERVER_CA be the text of one.");
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate certificate :
                    Iterables.concat(javasRoots(), PemContent.of(pem).getCertificates())) {
                store.setCertificateEntry("ca-" + store.size(), certificate);
            }
            Path file = Files.createTempFile("stampede-ca-", ".p12");
            file.toFile().deleteOnExit();
            try (var out = Files.newOutputStream(file)) {
                store.store(out, PASSWORD.toCharArray());
            }
            return file.toUri().toString();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The servers' CA could not be stored", e);
        }
    }

    private static List<X509Certificate> javasRoots() throws GeneralSecurityException {
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init((KeyStore) null);
        return List.of(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers());
    }
}
