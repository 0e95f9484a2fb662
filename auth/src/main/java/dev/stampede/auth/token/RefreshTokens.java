package dev.stampede.auth.token;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.AccountMapper;
import dev.stampede.auth.account.EndedLoginMapper;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.auth.EndedLogins;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * Refresh token rotation: each token works once. A token that is reused later was stolen, so its whole family is revoked.
 * Issuing and revoking both lock the account's row, or a revocation could miss a token that is being issued.
 */
@Component
public class RefreshTokens {

    /** A new refresh token, its login (a family of tokens), and its account as it was at that moment. */
    record Issued(Account account, String loginId, String token) {}

    private final RefreshTokenMapper rows;
    private final AccountMapper accounts;
    private final EndedLoginMapper endedLogins;
    private final TokenSettings settings;

    RefreshTokens(
            RefreshTokenMapper rows, AccountMapper accounts, EndedLoginMapper endedLogins, TokenSettings settings) {
        this.rows = rows;
        this.accounts = accounts;
        this.endedLogins = endedLogins;
        this.settings = settings;
    }

    /** Empty if the password has changed since it was checked. */
    @Transactional
    Optional<Issued> startLogin(Account checked) {
        return accounts.lock(checked.id())
                .filter(now -> now.generation() == checked.generation())
                .map(now -> issue(now, Ids.newTimeId()));
    }

    /** Empty if the token is unknown, expired or used. */
    @Transactional
    Optional<Issued> rotate(String token) {
        Instant now = Instant.now();
        RefreshToken row = rows.selectById(Secrets.hash(token));
        Account account = row == null ? null : accounts.lock(row.accountId()).orElse(null);
        if (row == null || account == null || row.expiresAt().isBefore(now)) {
            return Optional.empty();
        }
        if (rows.markUsed(row.tokenHash(), now)) {
            return Optional.of(issue(account, row.family()));
        }
        if (row.usedAt() != null && row.usedAt().plus(settings.reuseGrace()).isBefore(now)) {
            rows.deleteFamily(row.family());
        }
        return Optional.empty();
    }

    @Transactional
    void revoke(String token) {
        Optional.ofNullable(rows.selectById(Secrets.hash(token)))
                .filter(row -> accounts.lock(row.accountId()).isPresent())
                .ifPresent(row -> rows.deleteFamily(row.family()));
    }

    /** Sets a new password, and ends every login of the account but {@code keptLogin}. */
    @Transactional
    public void changePassword(long accountId, String passwordHash, @Nullable String keptLogin) {
        accounts.changePassword(accountId, passwordHash);
        endLogins(accountId, new EndedLogins(accounts.selectById(accountId).generation(), keptLogin));
    }

    /** Call it in the transaction that has locked the account. Its access tokens stop working within a second. */
    public void endLogins(long accountId, EndedLogins ended) {
        rows.deleteAllOf(accountId, ended.keptLogin());
        endedLogins.save(
                accountId, ended, Instant.now().plus(settings.accessLife()).plusSeconds(60));
        accounts.raiseBlockListVersion();
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void purge() {
        rows.deleteExpired(Instant.now());
        endedLogins.deleteUnneeded();
    }

    private Issued issue(Account account, String family) {
        String token = Secrets.random();
        rows.insert(new RefreshToken(
                Secrets.hash(token), family, account.id(), Instant.now().plus(settings.refreshLife()), null));
        return new Issued(account, family, token);
    }
}
