package dev.stampede.cli.drill;

import static dev.stampede.cli.checker.DowntimeCheck.Allowance.BRIEF_PAUSE;
import static dev.stampede.cli.checker.DowntimeCheck.Allowance.FAILOVER;
import static dev.stampede.cli.checker.DowntimeCheck.Allowance.OUTAGE;
import static dev.stampede.cli.fault.FaultPlan.at;
import static dev.stampede.cli.fault.FaultPlan.lasting;

import dev.stampede.cli.checker.DowntimeCheck.Allowance;
import dev.stampede.cli.drill.Drill.Layout;
import dev.stampede.cli.fault.Fault;
import dev.stampede.cli.fault.Fault.Freeze;
import dev.stampede.cli.fault.Fault.Kill;
import dev.stampede.cli.fault.Fault.Loss;
import dev.stampede.cli.fault.Fault.Restart;
import dev.stampede.cli.fault.FaultPlan;
import dev.stampede.cli.fault.Hosts;
import dev.stampede.cli.fault.SeededFaults;
import dev.stampede.cli.report.DrillReport;
import dev.stampede.cli.target.Topology;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Every drill of {@code drill all}. */
final class Drills {
    private static final Layout SINGLE = new Layout("one of each service", Topology.SINGLE, 1, false);
    private static final Layout PAIRS = new Layout("two of each service", Topology.SINGLE, 2, false);
    private static final Layout SENTINEL = new Layout("Redis Sentinel", Topology.SENTINEL, 1, false);
    private static final Layout RELAYED = new Layout("Redis Sentinel behind the relay", Topology.SENTINEL, 1, true);
    private static final Layout CLUSTER = new Layout("Redis Cluster", Topology.CLUSTER, 1, false);
    private static final Layout HOSTS = new Layout("several hosts", Topology.CLUSTER, 2, false);

    private static final FaultPlan FIVE_KILLS = FaultPlan.timed(
            at(0, 0, new Kill("order-1")),
            at(2, 0, new Kill("redis")),
            at(4, 0, new Kill("seckill-1")),
            at(6, 0, new Kill("mysql")),
            at(8, 0, new Kill("order-1")));

    /** While order-2 is frozen, order-1 reads all the entries. So it holds some when it is frozen itself. */
    private static final FaultPlan FROZEN_CONSUMER =
            FaultPlan.timed(at(0, 1.2, new Freeze("order-2")), at(1, 8, new Freeze("order-1")));

    private static final List<Drill> ON_ONE_HOST = List.of(
            kill("gateway-1", OUTAGE, 0),
            kill("seckill-1", OUTAGE, 0),
            kill("order-1", BRIEF_PAUSE, 0),
            kill("redis", OUTAGE, 0),
            kill("mysql", BRIEF_PAUSE, 0),
            drill(
                    "mysql-away",
                    "MySQL is killed, and stays down for 20 s",
                    SINGLE,
                    BRIEF_PAUSE,
                    lasting(20, new Kill("mysql"))),
            kill("auth-1", BRIEF_PAUSE, 3),
            kill("catalog-1", BRIEF_PAUSE, 3),
            kill("cart-1", BRIEF_PAUSE, 3),
            kill("pay-sandbox-1", BRIEF_PAUSE, 3),
            drill(
                    "redis-wipe",
                    "FLUSHALL, with the services left up",
                    SINGLE,
                    OUTAGE,
                    lasting(0, new Fault.WipedRedis())),
            drill("redis-full", "Redis is at maxmemory for 5 s", SINGLE, OUTAGE, lasting(5, new Fault.FullRedis())),
            drill(
                    "redis-half-full",
                    "Redis is over half full, so carts must stop growing",
                    SINGLE,
                    Allowance.FULL_CARTS,
                    lasting(5, new Fault.HalfFullRedis())),
            drill("five-kills", "five kills, 2 s apart", SINGLE, OUTAGE, FIVE_KILLS),
            new Drill("random", "six kills and freezes, chosen by the seed", SINGLE, Drills::atRandom),
            drill(
                    "frozen-consumer",
                    "an order instance is frozen for 8 s, holding entries",
                    PAIRS,
                    BRIEF_PAUSE,
                    FROZEN_CONSUMER),
            drill(
                    "frozen-seckill",
                    "a seckill instance is frozen for 8 s, holding batches",
                    PAIRS,
                    BRIEF_PAUSE,
                    lasting(8, new Freeze("seckill-1"))),
            drill(
                    "frozen-lock-holder",
                    "a rebuild is frozen, overtaken, and woken",
                    PAIRS,
                    OUTAGE,
                    lasting(0, new Fault.FrozenRebuild())),
            drill(
                    "rolling-restart",
                    "a seckill and an order instance are stopped and started",
                    PAIRS,
                    Allowance.NOTHING,
                    lasting(0, new Restart("seckill-1"), new Restart("order-1"))),
            failover("sentinel-kill", "the master is killed", SENTINEL, Loss.KILLED),
            failover("sentinel-freeze", "the master is frozen, replaced, and woken", SENTINEL, Loss.FROZEN),
            failover(
                    "sentinel-lag",
                    "the master is killed while its replicas are behind",
                    RELAYED,
                    Loss.KILLED_AHEAD_OF_REPLICAS),
            failover("cluster-kill", "the sale's master is killed", CLUSTER, Loss.KILLED),
            failover("cluster-freeze", "the sale's master is frozen, replaced, and woken", CLUSTER, Loss.FROZEN));

    /** These run only inside {@code ./stampede hosts}. */
    private static final List<Drill> ON_HOSTS = List.of(
            drill(
                    "hosts-cut",
                    "a host with a gateway, each service and three Redis nodes is cut off for 20 s",
                    HOSTS,
                    Allowance.LOST_HOST,
                    lasting(20, new Fault.LostHostOfSale())),
            drill(
                    "hosts-roll",
                    "each instance of each service is stopped and started",
                    HOSTS,
                    Allowance.NO_FAILED_PURCHASE,
                    lasting(0, restartsOfEveryInstance())));

    private Drills() {}

    static List<Drill> available() {
        List<Drill> withFaults = Hosts.areSetUp() ? ON_HOSTS : ON_ONE_HOST;
        return Stream.concat(withFaults.stream(), Stream.of(RestoreDrill.DRILL, RushDrill.DRILL))
                .toList();
    }

    private static Drill drill(String name, String description, Layout layout, Allowance allowance, FaultPlan plan) {
        return new Drill(name, description, layout, new FaultDrill(allowance, plan)::run);
    }

    private static Drill kill(String process, Allowance allowance, int secondsDown) {
        String name = process.replace("-1", "");
        String description =
                secondsDown == 0 ? "kill -9 of " + name : name + " is killed, and stays down for " + secondsDown + " s";
        return drill("kill-" + name, description, SINGLE, allowance, lasting(secondsDown, new Kill(process)));
    }

    private static Drill failover(String name, String description, Layout layout, Loss loss) {
        return drill(name, description, layout, FAILOVER, lasting(1, new Fault.LostMasterOfSale(loss)));
    }

    private static DrillReport atRandom(Drill.Run run) {
        return new FaultDrill(OUTAGE, new SeededFaults(Topology.SINGLE, new Random(run.seed())).killsAndFreezes())
                .run(run);
    }

    private static Fault[] restartsOfEveryInstance() {
        List<String> services = List.of("auth", "catalog", "cart", "seckill", "order", "gateway");
        return Stream.of("-1", "-2")
                .flatMap(number -> services.stream().map(it -> new Restart(it + number)))
                .toArray(Fault[]::new);
    }
}
