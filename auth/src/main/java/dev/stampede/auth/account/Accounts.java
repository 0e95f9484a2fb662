package dev.stampede.auth.account;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Creates and finds accounts. */
@Component
public class Accounts {

    private final AccountMapper rows;
    private final Passwords passwords;

    Accounts(AccountMapper rows, Passwords passwords) {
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
        String hash = validateAndHash(credentials.password());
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
                    false));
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

    public void changePassword(Account account, String password) {
        rows.changePassword(account.id(), validateAndHash(password));
    }

    public void delete(Account account) {
        rows.deleteById(account.id());
    }

    public List<Account> createTestBuyers(int count) {
        String prefix = "buyer-" + Ids.newTimeId() + "-";
        rows.createWithoutPassword(
                IntStream.rangeClosed(1, count).mapToObj(n -> prefix + n).toList());
        return rows.withoutPassword(prefix);
    }

    private String validateAndHash(String password) {
        if (password.length() < Passwords.MIN_LENGTH) {
            throw ErrorCode.TOO_SHORT.exception("password", Passwords.MIN_LENGTH);
        }
        return passwords.hash(password);
    }
}
