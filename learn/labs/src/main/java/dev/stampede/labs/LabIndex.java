package dev.stampede.labs;

import dev.stampede.labs.strategies.Strategies;
import dev.stampede.labs.support.Lab;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The labs, in the order of the course. Each has a page in {@code docs/labs}. */
enum LabIndex {
    OVERSELL(Oversell::new, "six ways to take a unit of stock"),
    STRATEGIES(Strategies::new, "nine ways race each other, with charts"),
    DUPLICATES(Duplicates::new, "one buyer, many clicks"),
    QUEUES(Queues::new, "what a crashed worker loses"),
    BROKER(Broker::new, "a crash between taking stock and sending to RocketMQ"),
    LOST_CALLBACK(LostCallback::new, "a payment that nobody hears of"),
    RATE_LIMITS(RateLimits::new, "five limiters at a boundary"),
    PENETRATION(Penetration::new, "requests for ids that do not exist"),
    BREAKDOWN(Breakdown::new, "a hot entry expires"),
    AVALANCHE(Avalanche::new, "many entries go at once"),
    CACHE_CONSISTENCY(CacheConsistency::new, "an old price comes back"),
    LOCKS(Locks::new, "from SET NX to fencing"),
    PERSISTENCE(Persistence::new, "what outlives a kill"),
    FAILOVER(Failover::new, "replicas, Sentinel, split brain and Cluster"),
    MEMORY(Memory::new, "eviction and expiry"),
    DATA_TYPES(DataTypes::new, "the shop's jobs, and what they weigh"),
    ROUND_TRIPS(RoundTrips::new, "batching, and the single thread"),
    SERIALIZERS(Serializers::new, "what Java puts into Redis"),
    REDIS_ACCESS(RedisAccess::new, "the default user and an ACL"),
    TOKENS(Tokens::new, "sessions against signed tokens");

    @SuppressWarnings("ImmutableEnumChecker") // Each is a constructor.
    private final Supplier<Lab> lab;

    private final String summary;

    LabIndex(Supplier<Lab> lab, String summary) {
        this.lab = lab;
        this.summary = summary;
    }

    static Optional<LabIndex> find(String typed) {
        return Stream.of(values())
                .filter(entry -> entry.title().equalsIgnoreCase(typed.strip().replaceAll("[ _]", "-")))
                .findFirst();
    }

    static String list(UnaryOperator<String> translate) {
        return Stream.of(values())
                .map(entry -> "  %-18s %s".formatted(entry.title(), translate.apply(entry.summary)))
                .collect(Collectors.joining("\n"));
    }

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Lab lab() {
        return lab.get();
    }
}
