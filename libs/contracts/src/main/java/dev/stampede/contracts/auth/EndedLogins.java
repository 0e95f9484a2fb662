package dev.stampede.contracts.auth;

import org.jspecify.annotations.Nullable;

/**
 * Says which access tokens of one account no longer count, although they have not expired.
 *
 * @param generation rises with each change of the password. Tokens of a lower one have ended.
 * @param keptLogin the login that made the change, which goes on
 */
public record EndedLogins(long generation, @Nullable String keptLogin) {

    /** The generation of an account that was erased. */
    public static final long ERASED = Integer.MAX_VALUE;

    public boolean includes(long tokenGeneration, String loginId) {
        return tokenGeneration < generation && !loginId.equals(keptLogin);
    }
}
