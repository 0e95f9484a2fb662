package dev.stampede.auth.account;

import dev.stampede.contracts.error.ErrorCode;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Slows the guessing of one account's password from many addresses, which the gateway's limit cannot see. The cost is
 * that a guesser also keeps the owner from signing in. Tokens that were already issued keep working.
 */
@Component
public class LoginThrottle {
    private static final int FREE_FAILURES = 10;
    private static final int SECONDS_PER_FAILURE = 30;

    private final LoginFailureMapper failures;

    LoginThrottle(LoginFailureMapper failures) {
        this.failures = failures;
    }

    /** Ends the request as a 429 if the name has had too many wrong passwords lately. */
    public Optional<Account> attempt(String username, Supplier<Optional<Account>> signIn) {
        String name = Username.of(username).key();
        int wait = failures.secondsUntilForgiven(name).orElse(0) - (FREE_FAILURES - 1) * SECONDS_PER_FAILURE;
        if (wait > 0) {
            throw ErrorCode.TOO_MANY_WRONG_PASSWORDS.problem(wait).asException(wait);
        }
        Optional<Account> account = signIn.get();
        if (account.isEmpty()) {
            failures.add(name, SECONDS_PER_FAILURE);
        }
        return account;
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void purge() {
        failures.deleteForgiven();
    }
}
