package dev.stampede.auth.profile;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.AccountMapper;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Passwords;
import dev.stampede.auth.mail.Links;
import dev.stampede.auth.mail.MailOutbox;
import dev.stampede.auth.mail.MailSettings;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** An account's e-mail address, and the language and the time zone of its mail. */
@RestController
@Tag(name = "Accounts")
class EmailController {

    record EmailChange(
            @Schema(description = "Empty removes the address.") @NotNull @Size(max = EmailAddresses.MAX_LENGTH)
            String email,

            @NotNull @Size(max = Passwords.MAX_LENGTH) String currentPassword,

            @Schema(description = "Of its mail: zh-CN, or else English. Left out, it is the header Accept-Language.")
            @Size(max = 35)
            @Nullable
            String language,

            @Schema(description = "Of the times in its mail.", example = "Asia/Shanghai") @Size(max = 64) @Nullable
            String timeZone) {
        @Override
        public String toString() {
            return "EmailChange";
        }
    }

    record EmailConfirmation(@NotNull @Size(max = 100) String token) {
        @Override
        public String toString() {
            return "EmailConfirmation";
        }
    }

    record MailLanguage(
            @NotNull @Size(max = 35) String language,
            @Size(max = 64) @Nullable String timeZone) {}

    private final Accounts accounts;
    private final AccountMapper rows;
    private final OwnerCheck owner;
    private final Links links;
    private final MailOutbox mail;
    private final MailSettings settings;
    private final TransactionTemplate transaction;

    EmailController(
            Accounts accounts,
            AccountMapper rows,
            OwnerCheck owner,
            Links links,
            MailOutbox mail,
            MailSettings settings,
            TransactionTemplate transaction) {
        this.accounts = accounts;
        this.rows = rows;
        this.owner = owner;
        this.links = links;
        this.mail = mail;
        this.settings = settings;
        this.transaction = transaction;
    }

    @Operation(
            summary = "Give the caller's account an e-mail address",
            description =
                    "It counts once the link that is mailed to it is followed. 403 wrong_current_password; 409 password_is_a_setting or mail_off.")
    @PutMapping("/api/auth/email")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void changeEmail(
            @Valid @RequestBody EmailChange change,
            @Parameter(hidden = true) @RequestHeader(name = HttpHeaders.ACCEPT_LANGUAGE, required = false) @Nullable
                    String acceptLanguage,
            @AuthenticationPrincipal Jwt token) {
        String address = change.email().isBlank() ? null : EmailAddresses.parse(change.email());
        Account seen = owner.require(token, change.currentPassword());
        if (address != null && !settings.isOn()) {
            throw ErrorCode.MAIL_OFF.exception();
        }
        owner.countChange(seen, "email");
        transaction.executeWithoutResult(_ -> {
            Account account = accounts.lockUnchanged(seen);
            saveLanguage(
                    account,
                    requireNonNullElse(change.language(), requireNonNullElse(acceptLanguage, account.language())),
                    change.timeZone());
            if (address == null || address.equals(account.email())) {
                rows.setEmail(account.id(), address, null);
            } else {
                rows.setEmail(account.id(), account.email(), address);
                mail.addLink(Links.Purpose.CONFIRM, account.id(), address);
            }
        });
    }

    /** Only whoever reads that address's mail learns that another account has it. */
    @Operation(summary = "Confirm an e-mail address with its link's token", description = "409 email_taken.")
    @PostMapping("/api/auth/email/confirm")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void confirmEmail(@Valid @RequestBody EmailConfirmation confirmation) {
        try {
            transaction.executeWithoutResult(_ -> {
                Account account = links.check(Links.Purpose.CONFIRM, confirmation.token());
                rows.setEmail(account.id(), account.pendingEmail(), null);
                links.delete(confirmation.token());
            });
        } catch (DuplicateKeyException taken) {
            throw ErrorCode.EMAIL_TAKEN.exception();
        }
    }

    @Operation(summary = "Choose the language and the time zone of the caller's mail")
    @PutMapping("/api/auth/language")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void changeLanguage(@Valid @RequestBody MailLanguage choice, @AuthenticationPrincipal Jwt token) {
        saveLanguage(accounts.signedIn(token), choice.language(), choice.timeZone());
    }

    private void saveLanguage(Account account, String language, @Nullable String timeZone) {
        try {
            String zone = timeZone == null
                    ? account.timeZone()
                    : ZoneId.of(timeZone.strip()).getId();
            rows.setLanguage(
                    account.id(), language.strip().toLowerCase(Locale.ROOT).startsWith("zh") ? "zh-CN" : "en", zone);
        } catch (DateTimeException e) {
            throw ErrorCode.NOT_A_TIME_ZONE.exception("timeZone");
        }
    }
}
