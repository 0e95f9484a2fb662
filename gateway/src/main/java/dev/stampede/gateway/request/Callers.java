package dev.stampede.gateway.request;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.PublicKeys;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.gateway.activity.Activity;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.stereotype.Component;

/** Finds who sent a request. Checking a signature costs more than the rest of a purchase, so each is checked once. */
@Component
public class Callers {

    private static final String BEARER = "Bearer ";

    /** The sender of a request. {@code tokenPayload} is the middle part of their token, which holds its claims. */
    public record Caller(long accountId, String tokenPayload) {}

    private record Checked(long accountId, boolean admin, long expiresAtMillis, long notedUntilMillis) {}

    /** By header. Weighed by its length, which makes room for about 100,000 buyers. */
    private final Cache<String, Checked> checked = Caffeine.newBuilder()
            .maximumWeight(64 << 20)
            .<String, Checked>weigher((header, _) -> header.length())
            .executor(Runnable::run)
            .build();

    private final AccessTokens tokens;
    private final Activity activity;

    Callers(AccessTokens tokens, Activity activity) {
        this.tokens = tokens;
        this.activity = activity;
    }

    /** The account behind an {@code Authorization} header; else the request ends as a 401. */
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

    /** True if the header has a token that is not known to be good. */
    public boolean needsCheck(@Nullable String header) {
        if (header == null || !isBearer(header)) {
            return false;
        }
        Checked caller = checked.getIfPresent(header);
        return caller == null || System.currentTimeMillis() > caller.expiresAtMillis();
    }

    /** The next request with this header has its token checked again. */
    public void forget(String header) {
        checked.invalidate(header);
    }

    @EventListener(PublicKeys.Withdrawal.class)
    void forgetAll() {
        checked.invalidateAll();
    }

    private Checked callerOf(@Nullable String header) {
        if (header == null || !isBearer(header)) {
            throw ErrorCode.UNAUTHENTICATED.exception();
        }
        long now = System.currentTimeMillis();
        Checked caller = checked.getIfPresent(header);
        if (caller == null || now > caller.expiresAtMillis()) {
            caller = check(header.substring(BEARER.length()).strip());
        }
        // True for a token that was just checked, and then once a day.
        if (now >= caller.notedUntilMillis()) {
            caller = new Checked(
                    caller.accountId(),
                    caller.admin(),
                    caller.expiresAtMillis(),
                    activity.note(caller.accountId(), now));
            checked.put(header, caller);
        }
        return caller;
    }

    private static boolean isBearer(String header) {
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length());
    }

    private Checked check(String token) {
        try {
            Jwt jwt = tokens.decode(token);
            return new Checked(
                    AccessTokens.accountId(jwt),
                    AccessTokens.isAdmin(jwt),
                    requireNonNull(jwt.getExpiresAt()).toEpochMilli(),
                    0);
        } catch (JwtException e) {
            throw AccessTokens.refused(e).asException();
        }
    }
}
