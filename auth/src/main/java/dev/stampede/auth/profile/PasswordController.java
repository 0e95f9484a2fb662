package dev.stampede.auth.profile;

import com.google.common.base.Strings;
import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.AccountMapper;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Caller;
import dev.stampede.auth.account.LoginThrottle;
import dev.stampede.auth.account.Passwords;
import dev.stampede.auth.mail.Links;
import dev.stampede.auth.mail.MailOutbox;
import dev.stampede.auth.token.RefreshTokens;
import dev.stampede.common.auth.AccessTokens;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Changes a password, and resets a forgotten one. The requests have secrets in them, so none prints its fields. */
@RestController
@Tag(name = "Accounts")
class PasswordController {

    record PasswordChange(
            @NotNull @Size(max = Passwords.MAX_LENGTH) String currentPassword,
            @NotNull @Size(max = Passwords.MAX_LENGTH) String newPassword) {
        @Override
        public String toString() {
            return "PasswordChange";
        }
    }

    record PasswordReset(
            @NotNull @Size(max = 100) String token,
            @NotNull @Size(max = Passwords.MAX_LENGTH) String newPassword) {
        @Override
        public String toString() {
            return "PasswordReset";
        }
    }

    record ForgottenPassword(
            @NotNull @Size(max = EmailAddresses.MAX_LENGTH) String email) {}

    record ResetToken(String token) {
        @Override
        public String toString() {
            return "ResetToken";
        }
    }

    private static final Duration ADMINS_LINK_LIFE = Duration.ofDays(1);

    private final Accounts accounts;
    private final AccountMapper rows;
    private final OwnerCheck owner;
    private final LoginThrottle throttle;
    private final RefreshTokens logins;
    private final Links links;
    private final MailOutbox mail;
    private final TransactionTemplate transaction;

    PasswordController(
            Accounts accounts,
            AccountMapper rows,
            OwnerCheck owner,
            LoginThrottle throttle,
            RefreshTokens logins,
            Links links,
            MailOutbox mail,
            TransactionTemplate transaction) {
        this.accounts = accounts;
        this.rows = rows;
        this.owner = owner;
        this.throttle = throttle;
        this.logins = logins;
        this.links = links;
        this.mail = mail;
        this.transaction = transaction;
    }

    @Operation(
            summary = "Change the caller's password",
            description = "Every other login ends. 403 wrong_current_password; 409 password_is_a_setting.")
    @PostMapping("/api/auth/password")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void changePassword(
            @Valid @RequestBody PasswordChange change, @AuthenticationPrincipal Jwt token, HttpServletRequest request) {
        Account account = owner.require(token, change.currentPassword());
        String hash = accounts.hashNew("newPassword", change.newPassword());
        owner.countChange(account, "password");
        String ownLogin = Strings.emptyToNull(AccessTokens.loginId(token.getClaims()));
        transaction.executeWithoutResult(_ -> setPassword(accounts.lockUnchanged(account), hash, ownLogin, request));
    }

    /** An unknown address costs the same work, so the time of the answer does not tell either. Its mail is for account 0, and is dropped. */
    @Operation(
            summary = "Ask for a link that resets a password",
            description = "The answer is the same whether or not an account has that address.")
    @PostMapping("/api/auth/forgot")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void forgotPassword(@Valid @RequestBody ForgottenPassword request) {
        String address = EmailAddresses.parse(request.email());
        long accountId = rows.withEmail(address).map(Account::id).orElse(0L);
        transaction.executeWithoutResult(_ -> mail.addLink(Links.Purpose.RESET, accountId, address));
    }

    @Operation(
            tags = "Admin",
            summary = "Make a token that resets an account's password",
            description =
                    "Give its owner the link /#/reset?token=TOKEN. It works once, for a day. 409 password_is_a_setting.")
    @PostMapping("/api/admin/accounts/{id}/reset")
    @ResponseStatus(HttpStatus.CREATED)
    ResetToken createResetToken(@PathVariable String id) {
        return new ResetToken(
                links.create(Links.Purpose.RESET, accounts.require(id).requireNotBuiltIn(), null, ADMINS_LINK_LIFE));
    }

    @Operation(summary = "Set a new password with a link's token", description = "Every login ends.")
    @PostMapping("/api/auth/reset")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void resetPassword(@Valid @RequestBody PasswordReset reset, HttpServletRequest request) {
        var _ = links.check(Links.Purpose.RESET, reset.token()); // Before the slow hash, and again under the lock.
        String hash = accounts.hashNew("newPassword", reset.newPassword());
        transaction.executeWithoutResult(
                _ -> setPassword(links.check(Links.Purpose.RESET, reset.token()), hash, null, request));
    }

    /** Whoever knew the old password is a stranger again, and this caller can sign in even while others guess. */
    private void setPassword(Account locked, String hash, @Nullable String keptLogin, HttpServletRequest request) {
        links.deleteAllOf(locked.id());
        throttle.forgetCallersOf(locked);
        throttle.trust(locked, Caller.of(request));
        logins.changePassword(locked.id(), hash, keptLogin);
    }
}
