package dev.stampede.cli.fault;

import dev.stampede.cli.fault.Fault.BadLink;
import dev.stampede.cli.fault.Fault.Effect;
import dev.stampede.cli.fault.Fault.Loss;
import dev.stampede.cli.fault.FaultPlan.Step;
import dev.stampede.cli.fault.ShopLinks.Link;
import dev.stampede.cli.targets.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Random;

/** Draws fault plans. The same seed and topology give the same faults at the same times. */
public record SeededFaults(Topology topology, Random random) {
    /** Faults of one group take turns. The group is busy for the fault's length, and then for its recovery. */
    private record Candidate(Fault fault, String group, int recoveryMillis) {}

    private static final int MINUTE_MILLIS = 60_000;
    private static final int SERVICE_START_MILLIS = 30_000;
    private static final int FAILOVER_MILLIS = 15_000;

    /** The promises cover the loss of one Redis node at a time, so all such faults are in this one group. */
    private static final String REDIS_NODES = "redis nodes";

    /** Six, one after the other. */
    public FaultPlan killsAndFreezes() {
        var steps = new ArrayList<Step>();
        while (steps.size() < 6) {
            String victim = oneOf(List.of("gateway-1", "seckill-1", "order-1", "pay-sandbox-1", "redis", "mysql"));
            // Nothing answers for a frozen gateway, so its callers would hang whatever the shop did.
            boolean kill = random.nextBoolean() || victim.equals("gateway-1");
            steps.add(FaultPlan.at(1, kill ? 0 : random.nextInt(1, 6), killOrFreeze(kill, victim)));
        }
        return new FaultPlan(true, steps);
    }

    /** A fault starts every 1.5 s on average and lasts for 3 s, so most overlap with another. */
    public FaultPlan nextMinute() {
        var steps = new ArrayList<Step>();
        var busyUntil = new HashMap<String, Integer>();
        for (int start = 500; start < MINUTE_MILLIS - 2000; start += random.nextInt(200, 2700)) {
            Candidate candidate;
            do {
                candidate = draw();
            } while (busyUntil.getOrDefault(candidate.group(), 0) > start
                    || start + candidate.recoveryMillis() > MINUTE_MILLIS);
            int length = random.nextInt(1000, 5000);
            busyUntil.put(candidate.group(), start + length + candidate.recoveryMillis());
            steps.add(new Step(start, length, candidate.fault()));
        }
        return new FaultPlan(false, steps);
    }

    /** One host is cut off, and six processes are killed or frozen. A Redis node fails only with its host. */
    public FaultPlan nextMinuteOnHosts() {
        var victims =
                new ArrayList<>(List.of("gateway-1", "gateway-2", "seckill-1", "seckill-2", "order-1", "order-2"));
        victims.addAll(List.of("cart-1", "catalog-2", "auth-1", "mysql"));
        Collections.shuffle(victims, random);
        var steps = new ArrayList<Step>();
        var lostHost = new Fault.LostHost(1 + random.nextInt(Hosts.COUNT));
        steps.add(FaultPlan.at(random.nextDouble(40), random.nextInt(10, 20), lostHost));
        for (String victim : victims.subList(0, 6)) {
            boolean kill = random.nextBoolean();
            steps.add(FaultPlan.at(random.nextDouble(40), random.nextInt(1, kill ? 6 : 9), killOrFreeze(kill, victim)));
        }
        return new FaultPlan(false, steps);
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
            return new Candidate(new Fault.FailingProvider(oneOf(ProviderFaults.MODES)), "provider", 0);
        } else if (topology == Topology.SINGLE) {
            return new Candidate(killOrFreeze(random.nextInt(3) > 0, "redis"), REDIS_NODES, 12_000);
        }
        return percentile < 93 ? lostNode() : betweenRedisProcesses();
    }

    private Candidate lostNode() {
        int choice = random.nextInt(6);
        if (random.nextInt(4) == 0) {
            Loss loss = oneOf(List.of(Loss.KILLED, Loss.FROZEN));
            return new Candidate(new Fault.LostReplica(loss, choice), REDIS_NODES, 3000);
        }
        return new Candidate(new Fault.LostMaster(oneOf(List.of(Loss.values())), choice), REDIS_NODES, FAILOVER_MILLIS);
    }

    private Candidate betweenRedisProcesses() {
        return switch (random.nextInt(topology == Topology.SENTINEL ? 4 : 2)) {
            case 0 -> badLink(new Link("replica", "redis"));
            case 1 -> {
                // Only slow. A cut here would replace a master that still has a replica, which no promise covers.
                String caller = topology == Topology.SENTINEL ? "sentinel" : "redis";
                yield new Candidate(new BadLink(caller, "redis", Effect.SLOW, random.nextInt(50, 200)), "pings", 0);
            }
            case 2 -> badLink(new Link(oneOf(List.of("gateway", "seckill", "order")), "sentinel"));
            default -> new Candidate(new Fault.Kill(oneOf(topology.sentinels())), "sentinels", 3000);
        };
    }

    private Candidate badLink(Link link) {
        Effect effect =
                random.nextInt(3) == 0 ? Effect.SLOW : oneOf(List.of(Effect.CUT, Effect.CUT_REPLIES, Effect.RESET));
        int delayMillis = effect == Effect.SLOW ? random.nextInt(50, 1200) : 0;
        return new Candidate(new BadLink(link.caller(), link.target(), effect, delayMillis), link.toString(), 0);
    }

    private static Fault killOrFreeze(boolean kill, String process) {
        return kill ? new Fault.Kill(process) : new Fault.Freeze(process);
    }

    /** Seckill and order keep the promises, so they are hit most. */
    private String anyService() {
        return oneOf(random.nextBoolean() ? List.of("seckill", "order") : ShopLinks.SERVICES) + "-1";
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
