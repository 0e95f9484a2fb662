package dev.stampede.auth.mail;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.AccountMapper;
import dev.stampede.auth.token.Secrets;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Links that work once, and only while the account has the password and the address that it had when they were made. */
@Component
public class Links {

    /** What a link does, and the page that it opens. */
    public enum Purpose {
        CONFIRM("confirm-email"),
        RESET("reset");

        private final String page;

        Purpose(String page) {
            this.page = page;
        }

        /** The account's address that such a link is mailed to. */
        @Nullable
        String addressOf(Account account) {
            return this == CONFIRM ? account.pendingEmail() : account.email();
        }
    }

    private record Link(
            long accountId, int generation, @Nullable String email) {}

    private final JdbcClient jdbc;
    private final AccountMapper accounts;
    private final MailSettings settings;

    Links(JdbcClient jdbc, AccountMapper accounts, MailSettings settings) {
        this.jdbc = jdbc;
        this.accounts = accounts;
        this.settings = settings;
    }

    /** Returns the token, which is stored only as a hash. {@code email} is where it will be mailed to, if anywhere. */
    public String create(Purpose purpose, Account account, @Nullable String email, Duration life) {
        String token = Secrets.random();
        jdbc.sql("INSERT INTO links VALUES (?, ?, ?, ?, ?, NOW(3) + INTERVAL ? SECOND)")
                .param(Secrets.hash(token))
                .param(purpose.name())
                .param(account.id())
                .param(account.generation())
                .param(email)
                .param(life.toSeconds())
                .update();
        return token;
    }

    /** The token is after the #, so a browser sends it to no server and no log. */
    String urlOf(Purpose purpose, String token) {
        return settings.publicUrl() + "/#/" + purpose.page + "?token=" + token;
    }

    /** The link's account. It ends the request as a 400 unless the link is good. In a transaction, the account stays locked. */
    public Account check(Purpose purpose, String token) {
        return jdbc.sql(
                        "SELECT account_id, generation, email FROM links WHERE token_hash = ? AND purpose = ? AND expires_at > NOW(3)")
                .params(Secrets.hash(token), purpose.name())
                .query(Link.class)
                .optional()
                .flatMap(link -> accounts.lock(link.accountId())
                        .filter(account -> account.generation() == link.generation()
                                && (link.email() == null || link.email().equals(purpose.addressOf(account)))))
                .orElseThrow(() -> ErrorCode.LINK_INVALID.exception())
                .requireNotBlocked();
    }

    public void delete(String token) {
        jdbc.sql("DELETE FROM links WHERE token_hash = ?")
                .param(Secrets.hash(token))
                .update();
    }

    public void deleteAllOf(long accountId) {
        jdbc.sql("DELETE FROM links WHERE account_id = ?").param(accountId).update();
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void purge() {
        jdbc.sql("DELETE FROM links WHERE expires_at < NOW(3) LIMIT 10000").update();
    }
}
