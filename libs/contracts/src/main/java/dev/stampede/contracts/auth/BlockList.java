package dev.stampede.contracts.auth;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * Whom the shop must refuse despite a good token. Each gateway and each seckill instance reads it from auth.
 *
 * @param accountIds the blocked accounts, and those that were erased lately
 * @param endedLogins by account, for as long as such a token could be in use
 */
public record BlockList(long version, Set<Long> accountIds, Map<Long, EndedLogins> endedLogins) {

    public static final Duration READ_EVERY = Duration.ofSeconds(1);
    public static final int MAX_SIZE = 100_000;

    /** What a service has until it has read the list. It does not mean that nobody is blocked. */
    public static final BlockList UNKNOWN = new BlockList(-1, Set.of(), Map.of());

    public BlockList {
        accountIds = Set.copyOf(accountIds);
        endedLogins = Map.copyOf(requireNonNullElse(endedLogins, Map.of()));
    }

    public boolean known() {
        return version != UNKNOWN.version;
    }

    public boolean contains(long accountId) {
        return accountIds.contains(accountId);
    }
}
