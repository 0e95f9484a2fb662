package dev.stampede.auth.account;

import dev.stampede.auth.account.Throttles.Limit;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Slows the guessing of one account's password from many addresses, which the gateway's limit cannot see.
 *
 * <p>All strangers share one limit for a name. A browser or an address from which the name has signed in before has a
 * limit of its own (OWASP calls this a device cookie), so no guesser can lock the owner out there. One address cannot use
 * up the strangers' limit either, so a single guesser does not even keep the owner from a new browser.
 */
@Component
public class LoginThrottle {

    private static final int FREE_FAILURES = 10;
    private static final int SECONDS_PER_FAILURE = 30;
    private static final int CALLERS_KEPT = 50;

    private final Throttles throttles;
    private final KnownCallerMapper known;

    LoginThrottle(Throttles throttles, KnownCallerMapper known) {
        this.throttles = throttles;
        this.known = known;
    }

    /** Ends the request as a 429 if this caller may not try the name now. */
    public Optional<Account> attempt(String username, Caller caller, Supplier<Optional<Account>> signIn) {
        String name = Username.of(username).key();
        List<Limit> limits = caller.marks().stream()
                .filter(mark -> known.daysSinceSeen(name, mark).isPresent())
                .findFirst()
                .map(mark -> List.of(new Limit(name + "\nknown " + mark, FREE_FAILURES, SECONDS_PER_FAILURE)))
                .orElseGet(() -> List.of(
                        new Limit(name + "\nfrom " + caller.address(), FREE_FAILURES, 2 * SECONDS_PER_FAILURE),
                        new Limit(name + "\nstrangers", FREE_FAILURES + 1, SECONDS_PER_FAILURE)));
        Optional<Account> account = attemptWithin(limits, signIn);
        account.ifPresent(owner -> trust(owner, caller));
        return account;
    }

    /** For a signed-in user who is asked for the password. Each login has its own limit, so a stolen one locks out no other. */
    public Optional<Account> attemptInLogin(long accountId, String loginId, Supplier<Optional<Account>> check) {
        return attemptWithin(
                List.of(new Limit(accountId + "\nlogin " + loginId, FREE_FAILURES, SECONDS_PER_FAILURE)), check);
    }

    /** The caller has shown that the account is theirs. It writes at most once a day for a caller that is known. */
    public void trust(Account account, Caller caller) {
        String name = Username.keyOf(account.username());
        List<String> toWrite = caller.marks().stream()
                .filter(mark -> known.daysSinceSeen(name, mark).orElse(1) > 0)
                .toList();
        if (!toWrite.isEmpty()) {
            toWrite.forEach(mark -> known.see(name, mark));
            known.keepNewest(name, CALLERS_KEPT);
        }
    }

    public void forgetCallersOf(Account account) {
        known.forget(Username.keyOf(account.username()));
    }

    private Optional<Account> attemptWithin(List<Limit> limits, Supplier<Optional<Account>> check) {
        int wait = limits.stream().mapToInt(throttles::secondsToWait).max().orElseThrow();
        if (wait > 0) {
            throw ErrorCode.TOO_MANY_WRONG_PASSWORDS.problem(wait).asException(wait);
        }
        Optional<Account> account = check.get();
        if (account.isEmpty()) {
            limits.forEach(throttles::count);
        }
        return account;
    }
}
