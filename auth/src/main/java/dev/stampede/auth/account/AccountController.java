package dev.stampede.auth.account;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.validation.annotation.Validated;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Accounts")
class AccountController {

    /**
     * An account, as its owner sees it.
     *
     * @param builtIn its password is a setting of the shop. Left out if not.
     * @param pendingEmail an address whose link has yet to be followed
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Profile(
            String id,
            String username,
            List<String> roles,
            @Nullable Boolean builtIn,
            @Nullable String email,
            @Nullable String pendingEmail) {
        static Profile of(Account account) {
            return new Profile(
                    Long.toString(account.id()),
                    account.username(),
                    account.roles(),
                    account.builtIn() ? true : null,
                    account.email(),
                    account.pendingEmail());
        }
    }

    private final Accounts accounts;

    AccountController(Accounts accounts) {
        this.accounts = accounts;
    }

    @Operation(summary = "Make an account", description = "409 username_taken. Letter case does not matter in a name.")
    @PostMapping("/api/auth/register")
    @ResponseStatus(HttpStatus.CREATED)
    Profile register(@Validated(Credentials.New.class) @RequestBody Credentials credentials) {
        return accounts.register(credentials).map(Profile::of).orElseThrow(() -> ErrorCode.USERNAME_TAKEN.exception());
    }

    @Operation(summary = "The caller's account")
    @GetMapping("/api/auth/me")
    Profile me(@AuthenticationPrincipal Jwt token) {
        return Profile.of(accounts.signedIn(token));
    }
}
