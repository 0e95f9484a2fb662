package dev.stampede.cli.drill;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.hosts.Hosts;
import dev.stampede.cli.throwaway.ThrowawayShop;
import dev.stampede.cli.throwaway.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The faults that a drill can inject.
 *
 * @param saleKey the Redis key of the sale whose availability is measured
 */
record FaultInjector(ThrowawayShop throwaway, Buyers buyers, BuyerHistory history, String saleKey, Random random) {
    void killInTurn(String... names) throws InterruptedException {
        for (String name : names) {
            throwaway.kill(pidOf(name));
            sleep(2);
        }
    }

    void keepDown(String name, int seconds) throws IOException, InterruptedException {
        throwaway.hold(processOf(name));
        throwaway.kill(pidOf(name));
        sleep(seconds);
    }

    void freezeFor(String name, int seconds) throws InterruptedException {
        String pid = pidOf(name);
        throwaway.freeze(pid);
        sleep(seconds);
        throwaway.resume(pid);
    }

    void atRandom() throws InterruptedException {
        var victims = List.of("gateway", "seckill", "order", "pay-sandbox", "redis", "mysql");
        for (int i = 0; i < 6; i++) {
            String victim = victims.get(random.nextInt(victims.size()));
            // Nothing answers for a frozen gateway, so its callers would hang whatever the shop did.
            if (random.nextBoolean() || victim.equals("gateway")) {
                killInTurn(victim);
            } else {
                freezeFor(victim, 1 + random.nextInt(5));
            }
        }
    }

    void rollingRestart() {
        for (String name : List.of("seckill-1", "order-1")) {
            throwaway.run("stop", name);
            throwaway.run("start", name);
        }
    }

    void rollEveryService() throws InterruptedException {
        for (int replica = 1; replica <= 2; replica++) {
            for (String service : List.of("auth", "catalog", "cart", "seckill", "order", "gateway")) {
                throwaway.run("stop", service + "-" + replica);
                throwaway.run("start", service + "-" + replica);
                buyers.awaitPurchases();
            }
        }
    }

    /** The first host, unless the sale's master is on the second: then buying must also survive a failover. */
    void cutHostOff() throws InterruptedException {
        int host = List.of("redis-2", "redis-5", "redis-8").contains(master().getKey()) ? 2 : 1;
        Hosts.cutOff(host);
        try {
            sleep(20);
        } finally {
            Hosts.reconnect(host);
        }
    }

    void wipe() {
        throwaway.run("redis-cli", "flushall");
        history.wipedAt = Instant.now();
    }

    void fillRedis() throws InterruptedException {
        withMaxMemory(1, () -> {});
    }

    void halfFillRedis() throws InterruptedException {
        long used = Long.parseLong(throwaway.infoAt(saleKey, "used_memory"));
        withMaxMemory(used * 7 / 4, buyers::expectCartsToRefuse);
    }

    /** Freezes order-2 first, so that order-1 holds the unacknowledged entries when it is frozen. */
    void freezeConsumer() throws InterruptedException {
        var pids = throwaway.processes();
        String frozen = requireNonNull(pids.get("order-1"));
        String other = requireNonNull(pids.get("order-2"));
        throwaway.freeze(other);
        sleep(1);
        throwaway.freeze(frozen);
        throwaway.resume(other);
        sleep(8);
    }

    /** A rebuild asks order first. While order is frozen, seckill-1 is stuck in a rebuild and holds its lock. */
    void freezeRebuild() throws InterruptedException {
        var pids = throwaway.processes();
        var others = Stream.of("seckill-2", "order-1", "order-2")
                .map(name -> requireNonNull(pids.get(name)))
                .toList();
        others.forEach(throwaway::freeze);
        wipe();
        Waiting.until(
                "the rebuild's lock",
                () -> throwaway.run("redis-cli", "exists", saleKey + ":lock").startsWith("1"));
        throwaway.freeze(requireNonNull(pids.get("seckill-1")));
        others.forEach(throwaway::resume);
        buyers.awaitPurchases();
    }

    void killMaster() throws IOException, InterruptedException {
        var master = master();
        throwaway.hold(master.getKey());
        throwaway.kill(master.getValue());
        awaitNewMaster();
    }

    /**
     * On one host a write reaches the replica's socket before its reply reaches the buyer, even if the replica is
     * frozen. So the sockets are filled first, and what follows stays in the master's memory.
     */
    void killMasterWithLaggingReplicas() throws IOException, InterruptedException {
        var master = master();
        var replicas = throwaway.processes().entrySet().stream()
                .filter(process -> process.getKey().startsWith("redis") && !process.equals(master))
                .map(Map.Entry::getValue)
                .toList();
        throwaway.hold(master.getKey());
        replicas.forEach(throwaway::freeze);
        throwaway.run("redis-cli", "eval", "redis.call('SET', KEYS[1], string.rep('x', 2e7), 'EX', 5)", "1", "ballast");
        sleep(1);
        throwaway.kill(master.getValue());
        replicas.forEach(throwaway::resume);
        awaitNewMaster();
    }

    /** The old master resumes believing that it is still the master, with purchases waiting in its sockets. */
    void freezeMaster() throws InterruptedException {
        throwaway.freeze(master().getValue());
        awaitNewMaster();
    }

    private void awaitNewMaster() throws InterruptedException {
        sleep(1); // For answers that were already on their way.
        buyers.awaitPurchases();
    }

    /** The master's name and process id. Waits until it has both replicas, so that a failover is possible. */
    private Map.Entry<String, String> master() throws InterruptedException {
        Waiting.until(
                "two replicas",
                () -> throwaway.infoAt(saleKey, "min_slaves_good_slaves").equals("2"));
        String pid = throwaway.infoAt(saleKey, "process_id");
        return throwaway.processes().entrySet().stream()
                .filter(process -> process.getValue().equals(pid))
                .findFirst()
                .orElseThrow();
    }

    private void withMaxMemory(long bytes, Runnable whileLimited) throws InterruptedException {
        String usual = throwaway.infoAt(saleKey, "maxmemory");
        throwaway.run("redis-cli", "config", "set", "maxmemory", Long.toString(bytes));
        whileLimited.run();
        sleep(5);
        throwaway.run("redis-cli", "config", "set", "maxmemory", usual);
    }

    private String pidOf(String name) {
        return requireNonNull(throwaway.processes().get(processOf(name)));
    }

    private static String processOf(String name) {
        return name.matches("redis|mysql|.*-\\d") ? name : name + "-1";
    }

    private static void sleep(int seconds) throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(seconds));
    }
}
