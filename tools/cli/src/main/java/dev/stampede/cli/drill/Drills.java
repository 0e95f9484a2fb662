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
import dev.stampede.cli.targets.Topology;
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
            drill("mysql-away", SINGLE, BRIEF_PAUSE, lasting(20, new Kill("mysql")))
                    .describedAs("MySQL is killed, and stays down for 20 s"),
            kill("auth-1", BRIEF_PAUSE, 3),
            kill("catalog-1", BRIEF_PAUSE, 3),
            kill("cart-1", BRIEF_PAUSE, 3),
            kill("pay-sandbox-1", BRIEF_PAUSE, 3),
            drill("redis-wipe", SINGLE, OUTAGE, lasting(0, new Fault.WipedRedis()))
                    .describedAs("FLUSHALL, with the services left up"),
            drill("redis-full", SINGLE, OUTAGE, lasting(5, new Fault.FullRedis()))
                    .describedAs("Redis is at maxmemory for 5 s"),
            drill("redis-half-full", SINGLE, Allowance.FULL_CARTS, lasting(5, new Fault.HalfFullRedis()))
                    .describedAs("Redis is over half full, so carts must stop growing"),
            drill("five-kills", SINGLE, OUTAGE, FIVE_KILLS).describedAs("five kills, 2 s apart"),
            new Drill("random", "six kills and freezes, chosen by the seed", SINGLE, Drills::atRandom),
            drill("frozen-consumer", PAIRS, BRIEF_PAUSE, FROZEN_CONSUMER)
                    .describedAs("an order instance is frozen for 8 s, holding entries"),
            drill("frozen-seckill", PAIRS, BRIEF_PAUSE, lasting(8, new Freeze("seckill-1")))
                    .describedAs("a seckill instance is frozen for 8 s, holding batches"),
            drill("frozen-lock-holder", PAIRS, OUTAGE, lasting(0, new Fault.FrozenRebuild()))
                    .describedAs("a rebuild is frozen, overtaken, and woken"),
            drill(
                            "rolling-restart",
                            PAIRS,
                            Allowance.NOTHING,
                            lasting(0, new Restart("seckill-1"), new Restart("order-1")))
                    .describedAs("a seckill and an order instance are stopped and started"),
            failover("sentinel-kill", SENTINEL, Loss.KILLED).describedAs("the master is killed"),
            failover("sentinel-freeze", SENTINEL, Loss.FROZEN).describedAs("the master is frozen, replaced, and woken"),
            failover("sentinel-lag", RELAYED, Loss.KILLED_AHEAD_OF_REPLICAS)
                    .describedAs("the master is killed while its replicas are behind"),
            failover("cluster-kill", CLUSTER, Loss.KILLED).describedAs("the sale's master is killed"),
            failover("cluster-freeze", CLUSTER, Loss.FROZEN)
                    .describedAs("the sale's master is frozen, replaced, and woken"));

    /** These run only inside {@code ./stampede hosts}. */
    private static final List<Drill> ON_HOSTS = List.of(
            drill("hosts-cut", HOSTS, Allowance.LOST_HOST, lasting(20, new Fault.LostHostOfSale()))
                    .describedAs("a host with a gateway, each service and three Redis nodes is cut off for 20 s"),
            drill("hosts-roll", HOSTS, Allowance.NO_FAILED_PURCHASE, lasting(0, restartsOfEveryInstance()))
                    .describedAs("each instance of each service is stopped and started"));

    private Drills() {}

    static List<Drill> available() {
        List<Drill> withFaults = Hosts.areSetUp() ? ON_HOSTS : ON_ONE_HOST;
        return Stream.concat(withFaults.stream(), Stream.of(RestoreDrill.DRILL, RushDrill.DRILL))
                .toList();
    }

    private static Drill drill(String name, Layout layout, Allowance allowance, FaultPlan plan) {
        return new Drill(name, "", layout, new FaultDrill(allowance, plan)::run);
    }

    private static Drill kill(String process, Allowance allowance, int secondsDown) {
        String name = process.replace("-1", "");
        String description =
                secondsDown == 0 ? "kill -9 of " + name : name + " is killed, and stays down for " + secondsDown + " s";
        return drill("kill-" + name, SINGLE, allowance, lasting(secondsDown, new Kill(process)))
                .describedAs(description);
    }

    private static Drill failover(String name, Layout layout, Loss loss) {
        return drill(name, layout, FAILOVER, lasting(1, new Fault.LostMasterOfSale(loss)));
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
