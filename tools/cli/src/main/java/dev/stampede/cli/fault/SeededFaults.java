package dev.stampede.cli.soak.fault;

import dev.stampede.cli.relay.LinkFault;
import dev.stampede.cli.relay.LinkFault.Effect;
import dev.stampede.cli.soak.fault.Fault.Loss;
import dev.stampede.cli.soak.fault.ShopLinks.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;

/** Draws a soak's faults, a minute at a time. The same seed and topology give the same faults at the same times. */
public final class FaultPlan {
    /** A fault, when it starts within its minute, and how long it lasts. */
    record Entry(int startMillis, int lengthMillis, Fault fault) {}

    /** Faults of one group take turns. The group is busy for the fault's length, and then for its recovery. */
    private record Candidate(Fault fault, String group, int recoveryMillis) {}

    private static final int MINUTE_MILLIS = 60_000;
    private static final int SERVICE_START_MILLIS = 30_000;
    private static final int FAILOVER_MILLIS = 15_000;

    /** The promises cover the loss of one Redis node at a time, so all such faults are in this one group. */
    private static final String REDIS_NODES = "redis nodes";

    private final Topology topology;
    private final Random random;

    public FaultPlan(Topology topology, long seed) {
        this.topology = topology;
        this.random = new Random(seed);
    }

    /** A fault starts every 1.5 s on average and lasts for 3 s, so most overlap with another. */
    List<Entry> nextMinute() {
        var entries = new ArrayList<Entry>();
        var busyUntil = new HashMap<String, Integer>();
        for (int start = 500; start < MINUTE_MILLIS - 2000; start += random.nextInt(200, 2700)) {
            Candidate candidate;
            do {
                candidate = draw();
            } while (busyUntil.getOrDefault(candidate.group(), 0) > start
                    || start + candidate.recoveryMillis() > MINUTE_MILLIS);
            int length = random.nextInt(1000, 5000);
            busyUntil.put(candidate.group(), start + length + candidate.recoveryMillis());
            entries.add(new Entry(start, length, candidate.fault()));
        }
        return entries;
    }

    private Candidate draw() {
        int percentile = random.nextInt(100);
        if (percentile < 15) {
            return badLink(oneOf(ShopLinks.PURCHASE_PATH));
        } else if (percentile < 42) {
            return badLink(oneOf(ShopLinks.OTHERS));
        } else if (percentile < 52) {
            String process = random.nextInt(6) == 0 ? "mysql" : anyService();
            return new Candidate(new Fault.Freeze(process), process, 0);
        } else if (percentile < 61) {
            // A JVM that starts takes a whole core for many seconds, so at most one a minute is killed.
            return new Candidate(new Fault.Kill(anyService()), "service kills", SERVICE_START_MILLIS);
        } else if (percentile < 64) {
            return new Candidate(new Fault.Kill("mysql"), "mysql", 10_000);
        } else if (percentile < 68) {
            return new Candidate(new Fault.FullRedis(), "redis memory", 5000);
        } else if (percentile < 78) {
            return new Candidate(
                    new Fault.FailingProvider(oneOf(List.of(ProviderFaults.Mode.values()))), "provider", 0);
        } else if (topology == Topology.SINGLE) {
            Fault fault = random.nextInt(3) == 0 ? new Fault.Freeze("redis") : new Fault.Kill("redis");
            return new Candidate(fault, REDIS_NODES, 12_000);
        }
        return percentile < 93 ? lostNode() : betweenRedisProcesses();
    }

    private Candidate lostNode() {
        int choice = random.nextInt(6);
        if (random.nextInt(4) == 0) {
            return new Candidate(
                    new Fault.LostReplica(oneOf(List.of(Loss.KILLED, Loss.FROZEN)), choice), REDIS_NODES, 3000);
        }
        return new Candidate(new Fault.LostMaster(oneOf(List.of(Loss.values())), choice), REDIS_NODES, FAILOVER_MILLIS);
    }

    private Candidate betweenRedisProcesses() {
        int choice = random.nextInt(topology == Topology.SENTINEL ? 4 : 2);
        return switch (choice) {
            case 0 -> badLink(new Link("replica", "redis"));
            case 1 -> {
                // Only slow. A cut here would replace a master that still has a replica, which no promise covers.
                String caller = topology == Topology.SENTINEL ? "sentinel" : "redis";
                var slow = new LinkFault(caller, "redis", Effect.SLOW, Duration.ofMillis(random.nextInt(50, 200)));
                yield new Candidate(new Fault.BadLink(slow), "watching the masters", 0);
            }
            case 2 -> badLink(new Link(oneOf(List.of("gateway", "seckill", "order")), "sentinel"));
            default -> new Candidate(new Fault.Kill(oneOf(topology.sentinels())), "sentinels", 3000);
        };
    }

    private Candidate badLink(Link link) {
        Effect effect =
                random.nextInt(3) == 0 ? Effect.SLOW : oneOf(List.of(Effect.CUT, Effect.CUT_REPLIES, Effect.RESET));
        Duration delay = Duration.ofMillis(effect == Effect.SLOW ? random.nextInt(50, 1200) : 0);
        var fault = new Fault.BadLink(new LinkFault(link.caller(), link.target(), effect, delay));
        return new Candidate(fault, link.toString(), 0);
    }

    /** Seckill and order keep the promises, so they are hit most. */
    private String anyService() {
        return oneOf(random.nextBoolean() ? List.of("seckill", "order") : ShopLinks.SERVICES) + "-1";
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
