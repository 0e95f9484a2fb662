package dev.stampede.common.auth;

import dev.stampede.common.api.Problem;
import java.time.Duration;
import java.util.Set;

/** The blocked accounts, which each gateway reads from auth. */
public record BlockList(long version, Set<Long> accountIds) {

    /** Takes the version that the caller has. It answers with the list, or with a 204 if that version is the latest. */
    public static final String PATH = "/internal/block-list";

    public static final Duration READ_EVERY = Duration.ofSeconds(1);
    public static final int MAX_SIZE = 100_000;
    public static final Problem BLOCKED = Problem.of(403, "blocked", "This account is blocked.");

    public BlockList {
        accountIds = Set.copyOf(accountIds);
    }
}
