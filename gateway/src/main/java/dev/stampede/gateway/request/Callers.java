package dev.stampede.gateway.request;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.PublicKeys;
import dev.stampede.contracts.auth.EndedLogins;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.gateway.activity.Activity;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.stereotype.Component;

/** Finds who sent a request. Checking a signature costs more than the rest of a purchase, so each is checked once. */
@Component
public class Callers {

    private static final String BEARER = "Bearer ";

    /** The sender of a request. {@code tokenPayload} is the middle part of their token, which holds its claims. */
    public record Caller(long accountId, String tokenPayload) {}

    /**
     * A token that was found good.
     *
     * @param keyRemovals {@link PublicKeys#removals} from before the check
     * @param notedUntilMillis when {@link Activity} must be told of this account again
     */
    private record Checked(
            long accountId,
            boolean admin,
            String loginId,
            long generation,
            long expiresAtMillis,
            int keyRemovals,
            long notedUntilMillis) {
        Checked notedUntil(long millis) {
            return new Checked(accountId, admin, loginId, generation, expiresAtMillis, keyRemovals, millis);
        }
    }

    /** By header. The bound is on the headers' total length, which makes room for about 100,000 buyers. */
    private final Cache<String, Checked> checked = Caffeine.newBuilder()
            .maximumWeight(64 << 20)
            .<String, Checked>weigher((header, _) -> header.length())
            .executor(Runnable::run)
            .build();

    private final AccessTokens tokens;
    private final PublicKeys keys;
    private final Activity activity;
    private volatile Map<Long, EndedLogins> endedLogins = Map.of();

    Callers(AccessTokens tokens, PublicKeys keys, Activity activity) {
        this.tokens = tokens;
        this.keys = keys;
        this.activity = activity;
    }

    /** The account of an {@code Authorization} header. Without a good token, the request ends as a 401. */
    public Caller require(@Nullable String header) {
        long accountId = callerOf(header).accountId();
        return new Caller(
                accountId, requireNonNull(header).substring(header.indexOf('.') + 1, header.lastIndexOf('.')));
    }

    /** Ends the request as a 401 or a 403 unless it is an admin's. */
    public void requireAdmin(@Nullable String header) {
        if (!callerOf(header).admin()) {
            throw ErrorCode.FORBIDDEN.exception();
        }
    }

    public OptionalLong find(@Nullable String header) {
        try {
            return OptionalLong.of(callerOf(header).accountId());
        } catch (ProblemException anonymous) {
            return OptionalLong.empty();
        }
    }

    /** True for a token that the services would accept, because they do not know that its login has been ended. */
    public boolean hasEnded(@Nullable String header) {
        if (endedLogins.isEmpty() || header == null) {
            return false;
        }
        try {
            var _ = callerOf(header);
            return false;
        } catch (ProblemException refused) {
            return refused.problem().equals(AccessTokens.loginEnded());
        }
    }

    /** True if the header has a token that is not known to be good. */
    public boolean needsCheck(@Nullable String header) {
        if (header == null || !isBearer(header)) {
            return false;
        }
        Checked caller = checked.getIfPresent(header);
        return caller == null || isStale(caller, System.currentTimeMillis());
    }

    /** From now on the tokens of these logins are refused. */
    public void setEndedLogins(Map<Long, EndedLogins> byAccountId) {
        endedLogins = byAccountId;
    }

    /** The next request with this header has its token checked again. */
    public void forget(String header) {
        checked.invalidate(header);
    }

    private Checked callerOf(@Nullable String header) {
        if (header == null || !isBearer(header)) {
            throw ErrorCode.UNAUTHENTICATED.exception();
        }
        long now = System.currentTimeMillis();
        Checked caller = checked.getIfPresent(header);
        if (caller == null || isStale(caller, now)) {
            caller = check(header.substring(BEARER.length()).strip());
        }
        EndedLogins ended = endedLogins.get(caller.accountId());
        if (ended != null && ended.includes(caller.generation(), caller.loginId())) {
            throw AccessTokens.loginEnded().asException();
        }
        // True for a token that was just checked, and then once a day.
        if (now >= caller.notedUntilMillis()) {
            caller = caller.notedUntil(activity.note(caller.accountId(), now));
            checked.put(header, caller);
        }
        return caller;
    }

    private boolean isStale(Checked caller, long nowMillis) {
        return nowMillis > caller.expiresAtMillis() || caller.keyRemovals() != keys.removals();
    }

    private static boolean isBearer(String header) {
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length());
    }

    private Checked check(String token) {
        try {
            int keyRemovals = keys.removals();
            JWTClaimsSet claims = tokens.verify(token);
            return new Checked(
                    Long.parseLong(claims.getSubject()),
                    AccessTokens.isAdmin(claims.getClaims()),
                    AccessTokens.loginId(claims.getClaims()),
                    AccessTokens.generation(claims.getClaims()),
                    claims.getExpirationTime().toInstant().toEpochMilli(),
                    keyRemovals,
                    0);
        } catch (JwtException e) {
            throw AccessTokens.refused(e).asException();
        }
    }
}
