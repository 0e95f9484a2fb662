package dev.stampede.auth.account;

import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;

/** Creates and finds accounts. */
@Component
public class Accounts {

    private final AccountMapper rows;
    private final Passwords passwords;
    private final EndedLoginMapper endedLogins;

    Accounts(AccountMapper rows, Passwords passwords, EndedLoginMapper endedLogins) {
        this.endedLogins = endedLogins;
        this.rows = rows;
        this.passwords = passwords;
    }

    /** Empty if the name is taken. */
    Optional<Account> register(Credentials credentials) {
        return create(credentials, false, false);
    }

    /** Does nothing if the name is taken. */
    public void createBuiltIn(Credentials credentials, boolean admin) {
        var _ = create(credentials, admin, true);
    }

    private Optional<Account> create(Credentials credentials, boolean admin, boolean builtIn) {
        Username name = Username.of(credentials.username());
        String hash = hashNew("password", credentials.password());
        if (rows.hasOlderLookAlike(name.key())) {
            return Optional.empty();
        }
        try {
            rows.insert(new Account(
                    0L,
                    name.text(),
                    name.key(),
                    hash,
                    admin,
                    builtIn,
                    Instant.now().truncatedTo(ChronoUnit.MILLIS),
                    false,
                    null,
                    null,
                    "en",
                    "UTC",
                    0));
        } catch (DuplicateKeyException taken) {
            return Optional.empty();
        }
        return rows.named(name.text());
    }

    /** Empty if the name or the password is wrong. */
    public Optional<Account> signIn(Credentials credentials) {
        Optional<Account> account = named(credentials.username());
        String hash = account.map(Account::passwordHash).orElse(null);
        return passwords.matches(credentials.password(), hash) ? account : Optional.empty();
    }

    public Optional<Account> named(String username) {
        return rows.named(Username.of(username).text());
    }

    public Optional<Account> find(long id) {
        return Optional.ofNullable(rows.selectById(id));
    }

    /** The account of a request's token. It ends the request as a 401 or a 403 unless that login is still good. */
    public Account signedIn(Jwt token) {
        Account account = find(AccessTokens.accountId(token)).orElseThrow(() -> ErrorCode.ACCOUNT_GONE.exception());
        Map<String, Object> claims = token.getClaims();
        if (endedLogins
                .of(account.id())
                .filter(ended -> ended.includes(AccessTokens.generation(claims), AccessTokens.loginId(claims)))
                .isPresent()) {
            throw AccessTokens.loginEnded().asException();
        }
        return account.requireNotBlocked();
    }

    /** Ends the request as a 404 if there is no such account. */
    public Account require(String id) {
        return find(Ids.number("account", id)).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("account", id));
    }

    /** Call it in a transaction. It ends the request as a 401 if the account was erased or got a new password since it was read. */
    public Account lockUnchanged(Account seen) {
        return rows.lock(seen.id())
                .filter(now -> now.generation() == seen.generation())
                .orElseThrow(() -> AccessTokens.loginEnded().asException());
    }

    public boolean hasPassword(Account account, String password) {
        return passwords.matches(password, account.passwordHash());
    }

    public void delete(Account account) {
        rows.deleteOlderName(Username.keyOf(account.username()));
        rows.deleteById(account.id());
    }

    public List<Account> createTestBuyers(int count) {
        String prefix = "buyer-" + Ids.newTimeId() + "-";
        rows.createWithoutPassword(
                IntStream.rangeClosed(1, count).mapToObj(n -> prefix + n).toList());
        return rows.withoutPassword(prefix);
    }

    /** Checks a new password, and takes a while. So call it before a transaction. {@code field} is its name in the request. */
    public String hashNew(String field, String password) {
        if (password.length() < Passwords.MIN_LENGTH) {
            throw ErrorCode.TOO_SHORT.exception(field, Passwords.MIN_LENGTH);
        }
        return passwords.hash(password);
    }
}
