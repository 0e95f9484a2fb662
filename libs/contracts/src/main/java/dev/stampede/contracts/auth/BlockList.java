package dev.stampede.contracts.auth;

import java.time.Duration;
import java.util.Set;

/** The blocked accounts, which each gateway and each seckill instance reads from auth. */
public record BlockList(long version, Set<Long> accountIds) {

    public static final Duration READ_EVERY = Duration.ofSeconds(1);
    public static final int MAX_SIZE = 100_000;

    /** What a service has until it has read the list. It does not mean that nobody is blocked. */
    public static final BlockList UNKNOWN = new BlockList(-1, Set.of());

    public BlockList {
        accountIds = Set.copyOf(accountIds);
    }

    public boolean known() {
        return version != UNKNOWN.version;
    }

    public boolean contains(long accountId) {
        return accountIds.contains(accountId);
    }
}
