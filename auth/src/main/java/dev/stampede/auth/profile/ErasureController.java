package dev.stampede.auth.profile;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.AccountMapper;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.LoginThrottle;
import dev.stampede.auth.account.Passwords;
import dev.stampede.auth.mail.Links;
import dev.stampede.auth.mail.MailOutbox;
import dev.stampede.auth.token.RefreshTokens;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.auth.EndedLogins;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.mail.BuyerOrdersApi;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Erases an account: its row goes, and its orders keep only their items and amounts. */
@RestController
@Tag(name = "Accounts")
class ErasureController {

    record Erasure(
            @NotNull @Size(max = Passwords.MAX_LENGTH) String currentPassword) {
        @Override
        public String toString() {
            return "Erasure";
        }
    }

    /** A request may be under way, or wait in a gateway's queue for a minute, and still store an address. */
    private static final Duration TIME_FOR_LATE_REQUESTS = Duration.ofSeconds(90);

    private final Accounts accounts;
    private final AccountMapper rows;
    private final OwnerCheck owner;
    private final LoginThrottle throttle;
    private final RefreshTokens logins;
    private final Links links;
    private final MailOutbox mail;
    private final ErasureOutbox erasures;
    private final BuyerOrdersApi orders;
    private final TransactionTemplate transaction;

    ErasureController(
            Accounts accounts,
            AccountMapper rows,
            OwnerCheck owner,
            LoginThrottle throttle,
            RefreshTokens logins,
            Links links,
            MailOutbox mail,
            ErasureOutbox erasures,
            ServiceClients clients,
            TransactionTemplate transaction) {
        this.accounts = accounts;
        this.rows = rows;
        this.owner = owner;
        this.throttle = throttle;
        this.logins = logins;
        this.links = links;
        this.mail = mail;
        this.erasures = erasures;
        this.orders = clients.create(BuyerOrdersApi.class);
        this.transaction = transaction;
    }

    @Operation(
            summary = "Erase the caller's account",
            description =
                    "Its name, addresses and phone numbers go, and the amounts of its orders stay. 409 orders_open or password_is_a_setting.")
    @PostMapping("/api/auth/erase")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void eraseOwnAccount(@Valid @RequestBody Erasure request, @AuthenticationPrincipal Jwt token) {
        erase(owner.require(token, request.currentPassword()));
    }

    @Operation(
            tags = "Admin",
            summary = "Erase an account, as its owner can",
            description = "409 orders_open or password_is_a_setting.")
    @PostMapping("/api/admin/accounts/{id}/erase")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void eraseAccount(@PathVariable String id) {
        erase(accounts.require(id).requireNotBuiltIn());
    }

    private void erase(Account seen) {
        if (orders.hasOpenOrders(seen.id())) {
            throw ErrorCode.ORDERS_OPEN.exception();
        }
        OutboxMessage message = transaction.execute(_ -> {
            Account account = accounts.lockUnchanged(seen);
            links.deleteAllOf(account.id());
            mail.deleteAllOf(account.id());
            throttle.forgetCallersOf(account);
            rows.recordErasure(account);
            accounts.delete(account);
            logins.endLogins(account.id(), new EndedLogins(EndedLogins.ERASED, null));
            erasures.add(ErasureOutbox.LANE, account.id(), TIME_FOR_LATE_REQUESTS);
            return erasures.add(ErasureOutbox.LANE, account.id());
        });
        erasures.tryDelivering(List.of(message));
    }
}
