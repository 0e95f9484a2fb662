package dev.stampede.auth.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.stampede.common.api.Ids;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.crypto.keygen.Base64StringKeyGenerator;
import org.springframework.security.crypto.keygen.StringKeyGenerator;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Refresh token rotation: each token works once. A token that is reused later was stolen, so its whole family is revoked. */
@Component
public class RefreshTokens {

    record Rotated(long accountId, String token) {}

    private final StringKeyGenerator secrets =
            new Base64StringKeyGenerator(Base64.getUrlEncoder().withoutPadding());
    private final RefreshTokenMapper rows;
    private final TokenSettings settings;

    RefreshTokens(RefreshTokenMapper rows, TokenSettings settings) {
        this.rows = rows;
        this.settings = settings;
    }

    String startFamily(long accountId) {
        return issue(accountId, Ids.newTimeId());
    }

    /** Empty if the token is unknown, expired or used. */
    @Transactional
    Optional<Rotated> rotate(String token) {
        Instant now = Instant.now();
        RefreshToken row = lock(token).orElse(null);
        if (row == null || row.expiresAt().isBefore(now)) {
            return Optional.empty();
        }
        if (rows.markUsed(row.tokenHash(), now)) {
            return Optional.of(new Rotated(row.accountId(), issue(row.accountId(), row.family())));
        }
        if (row.usedAt() != null && row.usedAt().plus(settings.reuseGrace()).isBefore(now)) {
            rows.deleteFamily(row.family());
        }
        return Optional.empty();
    }

    @Transactional
    void revoke(String token) {
        lock(token).ifPresent(row -> rows.deleteFamily(row.family()));
    }

    @Transactional
    public void revokeAllOf(long accountId) {
        rows.lockAccount(accountId).ifPresent(rows::deleteAllOf);
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void purge() {
        rows.deleteExpired(Instant.now());
    }

    private Optional<RefreshToken> lock(String token) {
        return Optional.ofNullable(rows.selectById(hash(token)))
                .filter(row -> rows.lockAccount(row.accountId()).isPresent());
    }

    private String issue(long accountId, String family) {
        String token = secrets.generateKey();
        rows.insert(
                new RefreshToken(hash(token), family, accountId, Instant.now().plus(settings.refreshLife()), null));
        return token;
    }

    /** A fast hash is enough: the token is 256 random bits, not something a person chose. */
    private static String hash(String token) {
        return Hashing.sha256().hashString(token.strip(), UTF_8).toString();
    }
}
