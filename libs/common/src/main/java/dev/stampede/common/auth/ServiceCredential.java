package dev.stampede.common.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.util.Assert;

/** The secret that opens {@code /internal} routes. Only the shop's own services have it. */
public final class ServiceCredential {

    public static final String HEADER = "Stampede-Service-Credential";

    private final String secret;

    public ServiceCredential(@Value("${service-credential}") String secret) {
        Assert.isTrue(secret.length() >= 32, "The secret service-credential must have at least 32 characters");
        this.secret = secret;
    }

    public String secret() {
        return secret;
    }

    public boolean matches(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
