package dev.stampede.cli.drill;

import static dev.stampede.cli.drill.Drill.Allowance.FAILOVER;
import static dev.stampede.cli.drill.Drill.Allowance.HICCUP;
import static dev.stampede.cli.drill.Drill.Allowance.NOTHING;
import static dev.stampede.cli.drill.Drill.Allowance.OUTAGE;

import dev.stampede.cli.rig.Rig;
import java.util.List;

/** Every drill. Those that share a shape follow each other, so that they can share a shop. */
final class Drills {
    private static final Rig.Shape SINGLE = new Rig.Shape("single", 1);
    private static final Rig.Shape PAIRS = new Rig.Shape("single", 2);
    private static final Rig.Shape SENTINEL = new Rig.Shape("sentinel", 1);
    private static final Rig.Shape CLUSTER = new Rig.Shape("cluster", 1);

    static final List<Drill> ALL = List.of(
            kill("gateway"),
            kill("seckill"),
            kill("order"),
            kill("redis"),
            kill("mysql"),
            new Drill(
                    "mysql-away",
                    SINGLE,
                    HICCUP,
                    "MySQL is killed, and stays down for 20 s",
                    on -> on.keepDown("mysql", 20)),
            down("auth"),
            down("catalog"),
            down("cart"),
            down("pay-sandbox"),
            new Drill("redis-wipe", SINGLE, OUTAGE, "FLUSHALL, with the services left up", Faults::wipe),
            new Drill("redis-full", SINGLE, OUTAGE, "Redis is at maxmemory for 5 s", Faults::fillRedis),
            new Drill(
                    "redis-half-full",
                    SINGLE,
                    HICCUP,
                    "Redis is over half full, so carts must stop growing",
                    Faults::halfFillRedis),
            new Drill(
                    "five-kills",
                    SINGLE,
                    OUTAGE,
                    "five kills, 2 s apart",
                    on -> on.killInTurn("order", "redis", "seckill", "mysql", "order")),
            new Drill("random", SINGLE, OUTAGE, "six kills and freezes, chosen by the seed", Faults::atRandom),
            new Drill(
                    "frozen-consumer",
                    PAIRS,
                    HICCUP,
                    "an order instance is frozen for 8 s, holding entries",
                    Faults::freezeConsumer),
            new Drill(
                    "frozen-seckill",
                    PAIRS,
                    HICCUP,
                    "a seckill instance is frozen for 8 s, holding batches",
                    on -> on.freezeFor("seckill-1", 8)),
            new Drill(
                    "frozen-lock-holder",
                    PAIRS,
                    OUTAGE,
                    "a rebuild is frozen, overtaken, and woken",
                    Faults::freezeRebuild),
            new Drill(
                    "rolling-restart",
                    PAIRS,
                    NOTHING,
                    "a seckill and an order instance are stopped and started",
                    Faults::restartGently),
            new Drill("sentinel-kill", SENTINEL, FAILOVER, "the master is killed", Faults::killMaster),
            new Drill(
                    "sentinel-lag",
                    SENTINEL,
                    FAILOVER,
                    "the master is killed while its replicas are behind",
                    Faults::killMasterAhead),
            new Drill(
                    "sentinel-freeze",
                    SENTINEL,
                    FAILOVER,
                    "the master is frozen, replaced, and woken",
                    Faults::freezeMaster),
            new Drill("cluster-kill", CLUSTER, FAILOVER, "the sale's master is killed", Faults::killMaster),
            new Drill(
                    "cluster-freeze",
                    CLUSTER,
                    FAILOVER,
                    "the sale's master is frozen, replaced, and woken",
                    Faults::freezeMaster));

    private Drills() {}

    private static Drill kill(String name) {
        var allowance = List.of("order", "mysql").contains(name) ? HICCUP : OUTAGE;
        return new Drill("kill-" + name, SINGLE, allowance, "kill -9 of " + name, on -> on.killInTurn(name));
    }

    private static Drill down(String name) {
        return new Drill(
                "kill-" + name,
                SINGLE,
                HICCUP,
                name + " is killed, and stays down for 3 s",
                on -> on.keepDown(name, 3));
    }
}
