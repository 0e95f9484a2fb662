package dev.stampede.cli.soak.fault;

import dev.stampede.cli.hosts.Hosts;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.ThrowawayShop;
import dev.stampede.cli.throwaway.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/**
 * The faults of a soak on several hosts. In each minute one host is cut off, while processes on all hosts are killed and
 * frozen. Redis nodes fail only with their host, because the promises allow the loss of one master at a time.
 */
public final class HostFaults implements Faults {
    private interface Injection {
        ActiveFault inject() throws IOException;
    }

    private static final List<String> PROCESSES = List.of(
            "gateway-1",
            "gateway-2",
            "seckill-1",
            "seckill-2",
            "order-1",
            "order-2",
            "cart-1",
            "catalog-2",
            "auth-1",
            "mysql");
    private static final int PROCESS_FAULTS_A_MINUTE = 6;

    private final List<InjectedFault> injected = new CopyOnWriteArrayList<>();
    private final ThrowawayShop shop;
    private final Terminal terminal;
    private final Random random;

    public HostFaults(ThrowawayShop shop, long seed, Terminal terminal) {
        this.shop = shop;
        this.terminal = terminal;
        this.random = new Random(seed);
    }

    @Override
    public void runMinute(String adminToken) throws IOException, InterruptedException {
        var processes = new ProcessFaults(shop);
        var victims = new ArrayList<>(PROCESSES);
        Collections.shuffle(victims, random);
        var faults = new ArrayList<Runnable>();
        int host = 1 + random.nextInt(Hosts.COUNT);
        faults.add(timed("cut host", 10 + random.nextInt(10), () -> {
            Hosts.cutOff(host);
            return new ActiveFault("host " + host + " is cut off", () -> Hosts.reconnect(host));
        }));
        for (String victim : victims.subList(0, PROCESS_FAULTS_A_MINUTE)) {
            faults.add(
                    random.nextBoolean()
                            ? timed("kill", 1 + random.nextInt(5), () -> processes.kill(victim))
                            : timed("freeze", 1 + random.nextInt(8), () -> processes.freeze(victim)));
        }
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            faults.forEach(threads::execute);
        }
        shop.recover();
        for (String node : Topology.CLUSTER.redisNodes()) {
            Waiting.until(
                    node + " to be in step",
                    () -> shop.run("redis-cli", node, "info", "replication")
                            .matches("(?s).*(min_slaves_good_slaves:2|master_link_status:up).*"));
        }
    }

    @Override
    public List<InjectedFault> injected() {
        return injected.stream()
                .sorted(Comparator.comparingLong(InjectedFault::startedAt))
                .toList();
    }

    /** A fault that begins at a random moment of the minute. */
    private Runnable timed(String kind, int seconds, Injection injection) {
        Duration start = Duration.ofMillis(random.nextInt(40_000));
        return () -> {
            try {
                Thread.sleep(start);
                ActiveFault active = injection.inject();
                long startedAt = System.currentTimeMillis();
                Thread.sleep(Duration.ofSeconds(seconds));
                active.healing().run();
                injected.add(new InjectedFault(startedAt, System.currentTimeMillis(), kind, active.description()));
            } catch (Failure | IOException e) {
                terminal.note("  A fault did not go as planned: " + e.getMessage());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
    }
}
