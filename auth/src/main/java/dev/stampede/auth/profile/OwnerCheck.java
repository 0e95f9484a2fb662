package dev.stampede.auth.profile;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.LoginThrottle;
import dev.stampede.auth.account.Throttles;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import java.util.Optional;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;

/** Asks a signed-in user for the password, so that a token alone cannot take an account over. */
@Component
class OwnerCheck {

    private final Accounts accounts;
    private final LoginThrottle guesses;
    private final Throttles throttles;

    OwnerCheck(Accounts accounts, LoginThrottle guesses, Throttles throttles) {
        this.accounts = accounts;
        this.guesses = guesses;
        this.throttles = throttles;
    }

    /** The token's account, which the caller may now change. Otherwise it ends the request. */
    Account require(Jwt token, String currentPassword) {
        Account account = accounts.signedIn(token).requireNotBuiltIn();
        return guesses.attemptInLogin(
                        account.id(),
                        AccessTokens.loginId(token.getClaims()),
                        () -> Optional.of(account).filter(it -> accounts.hasPassword(it, currentPassword)))
                .orElseThrow(() -> ErrorCode.WRONG_CURRENT_PASSWORD.exception());
    }

    /** Each change makes work for others: a mail, or a new list for the gateways. So an account has ten of a kind, and then one in ten minutes. */
    void countChange(Account account, String kind) {
        int wait = throttles.tryUsing(new Throttles.Limit(account.id() + "\nchanges " + kind, 10, 600));
        if (wait > 0) {
            throw ErrorCode.TOO_MANY_ACCOUNT_CHANGES.problem(wait).asException(wait);
        }
    }
}
