package dev.stampede.cli.drill;

import static dev.stampede.cli.drill.Drill.Allowance.BRIEF_PAUSE;
import static dev.stampede.cli.drill.Drill.Allowance.FAILOVER;
import static dev.stampede.cli.drill.Drill.Allowance.NOTHING;
import static dev.stampede.cli.drill.Drill.Allowance.OUTAGE;

import dev.stampede.cli.hosts.Hosts;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.util.List;

/** Every drill. Those that share a layout follow each other, so that they can share a shop. */
final class Drills {
    private static final ThrowawayShop.Layout SINGLE = new ThrowawayShop.Layout("single", 1);
    private static final ThrowawayShop.Layout PAIRS = new ThrowawayShop.Layout("single", 2);
    private static final ThrowawayShop.Layout SENTINEL = new ThrowawayShop.Layout("sentinel", 1);
    private static final ThrowawayShop.Layout CLUSTER = new ThrowawayShop.Layout("cluster", 1);

    private static final ThrowawayShop.Layout HOSTS = new ThrowawayShop.Layout("cluster", 2);

    static final List<Drill> ALL = List.of(
            kill("gateway"),
            kill("seckill"),
            kill("order"),
            kill("redis"),
            kill("mysql"),
            new Drill(
                    "mysql-away",
                    SINGLE,
                    BRIEF_PAUSE,
                    "MySQL is killed, and stays down for 20 s",
                    faults -> faults.keepDown("mysql", 20)),
            down("auth"),
            down("catalog"),
            down("cart"),
            down("pay-sandbox"),
            new Drill("redis-wipe", SINGLE, OUTAGE, "FLUSHALL, with the services left up", FaultInjector::wipe),
            new Drill("redis-full", SINGLE, OUTAGE, "Redis is at maxmemory for 5 s", FaultInjector::fillRedis),
            new Drill(
                    "redis-half-full",
                    SINGLE,
                    BRIEF_PAUSE,
                    "Redis is over half full, so carts must stop growing",
                    FaultInjector::halfFillRedis),
            new Drill(
                    "five-kills",
                    SINGLE,
                    OUTAGE,
                    "five kills, 2 s apart",
                    faults -> faults.killInTurn("order", "redis", "seckill", "mysql", "order")),
            new Drill("random", SINGLE, OUTAGE, "six kills and freezes, chosen by the seed", FaultInjector::atRandom),
            new Drill(
                    "frozen-consumer",
                    PAIRS,
                    BRIEF_PAUSE,
                    "an order instance is frozen for 8 s, holding entries",
                    FaultInjector::freezeConsumer),
            new Drill(
                    "frozen-seckill",
                    PAIRS,
                    BRIEF_PAUSE,
                    "a seckill instance is frozen for 8 s, holding batches",
                    faults -> faults.freezeFor("seckill-1", 8)),
            new Drill(
                    "frozen-lock-holder",
                    PAIRS,
                    OUTAGE,
                    "a rebuild is frozen, overtaken, and woken",
                    FaultInjector::freezeRebuild),
            new Drill(
                    "rolling-restart",
                    PAIRS,
                    NOTHING,
                    "a seckill and an order instance are stopped and started",
                    FaultInjector::rollingRestart),
            new Drill("sentinel-kill", SENTINEL, FAILOVER, "the master is killed", FaultInjector::killMaster),
            new Drill(
                    "sentinel-lag",
                    SENTINEL,
                    FAILOVER,
                    "the master is killed while its replicas are behind",
                    FaultInjector::killMasterWithLaggingReplicas),
            new Drill(
                    "sentinel-freeze",
                    SENTINEL,
                    FAILOVER,
                    "the master is frozen, replaced, and woken",
                    FaultInjector::freezeMaster),
            new Drill("cluster-kill", CLUSTER, FAILOVER, "the sale's master is killed", FaultInjector::killMaster),
            new Drill(
                    "cluster-freeze",
                    CLUSTER,
                    FAILOVER,
                    "the sale's master is frozen, replaced, and woken",
                    FaultInjector::freezeMaster));

    /** These run only inside {@code ./stampede hosts}. */
    static final List<Drill> ON_HOSTS = List.of(
            new Drill(
                    "hosts-cut",
                    HOSTS,
                    Drill.Allowance.LOST_HOST,
                    "a host with a gateway, each service and three Redis nodes is cut off for 20 s",
                    FaultInjector::cutHostOff),
            new Drill(
                    "hosts-roll",
                    HOSTS,
                    Drill.Allowance.NO_FAILED_PURCHASE,
                    "each instance of each service is stopped and started",
                    FaultInjector::rollEveryService));

    private Drills() {}

    static List<Drill> available() {
        return Hosts.areSetUp() ? ON_HOSTS : ALL;
    }

    private static Drill kill(String name) {
        var allowance = List.of("order", "mysql").contains(name) ? BRIEF_PAUSE : OUTAGE;
        return new Drill("kill-" + name, SINGLE, allowance, "kill -9 of " + name, faults -> faults.killInTurn(name));
    }

    private static Drill down(String name) {
        return new Drill(
                "kill-" + name,
                SINGLE,
                BRIEF_PAUSE,
                name + " is killed, and stays down for 3 s",
                faults -> faults.keepDown(name, 3));
    }
}
