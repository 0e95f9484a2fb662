package dev.stampede.cli.drill;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.rig.Rig;
import dev.stampede.cli.rig.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The ways to hurt a shop.
 *
 * @param saleKey in Redis, of the sale whose availability is measured
 */
record Faults(Rig rig, Buyers buyers, Told told, String saleKey, Random random) {
    void killInTurn(String... names) throws InterruptedException {
        for (String name : names) {
            rig.kill(pidOf(name));
            pass(2);
        }
    }

    void keepDown(String name, int seconds) throws IOException, InterruptedException {
        rig.hold(processOf(name));
        rig.kill(pidOf(name));
        pass(seconds);
    }

    void freezeFor(String name, int seconds) throws InterruptedException {
        String pid = pidOf(name);
        rig.freeze(pid);
        pass(seconds);
        rig.thaw(pid);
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

    void restartGently() {
        for (String name : List.of("seckill-1", "order-1")) {
            rig.run("stop", name);
            rig.run("start", name);
        }
    }

    void wipe() {
        rig.run("redis-cli", "flushall");
        told.wipedAt = Instant.now();
    }

    void fillRedis() throws InterruptedException {
        withMaxMemory(1, () -> {});
    }

    void halfFillRedis() throws InterruptedException {
        long used = Long.parseLong(rig.infoAt(saleKey, "used_memory"));
        withMaxMemory(used * 7 / 4, buyers::expectCartsToRefuse);
    }

    /** With the other one frozen first, this one has read the entries that are in flight. */
    void freezeConsumer() throws InterruptedException {
        var pids = rig.processes();
        String sleeper = requireNonNull(pids.get("order-1"));
        String other = requireNonNull(pids.get("order-2"));
        rig.freeze(other);
        pass(1);
        rig.freeze(sleeper);
        rig.thaw(other);
        pass(8);
    }

    /** A rebuild asks order first. While order is frozen, seckill-1 stands in the middle of one and holds its lock. */
    void freezeRebuild() throws InterruptedException {
        var pids = rig.processes();
        var others = Stream.of("seckill-2", "order-1", "order-2")
                .map(name -> requireNonNull(pids.get(name)))
                .toList();
        others.forEach(rig::freeze);
        wipe();
        Waiting.until(
                "the rebuild's lock",
                () -> rig.run("redis-cli", "exists", saleKey + ":lock").startsWith("1"));
        rig.freeze(requireNonNull(pids.get("seckill-1")));
        others.forEach(rig::thaw);
        buyers.awaitPurchases();
    }

    void killMaster() throws IOException, InterruptedException {
        var master = master();
        rig.hold(master.getKey());
        rig.kill(master.getValue());
        awaitSuccessor();
    }

    /**
     * On one host a write reaches the replica's socket before its reply reaches the buyer, even if the replica is
     * frozen. So the sockets are filled first, and what follows stays in the master's memory.
     */
    void killMasterAhead() throws IOException, InterruptedException {
        var master = master();
        var replicas = rig.processes().entrySet().stream()
                .filter(process -> process.getKey().startsWith("redis") && !process.equals(master))
                .map(Map.Entry::getValue)
                .toList();
        rig.hold(master.getKey());
        replicas.forEach(rig::freeze);
        rig.run("redis-cli", "eval", "redis.call('SET', KEYS[1], string.rep('x', 2e7), 'EX', 5)", "1", "ballast");
        pass(1);
        rig.kill(master.getValue());
        replicas.forEach(rig::thaw);
        awaitSuccessor();
    }

    /** It wakes believing that it is still the master, with purchases waiting in its sockets. */
    void freezeMaster() throws InterruptedException {
        rig.freeze(master().getValue());
        awaitSuccessor();
    }

    private void awaitSuccessor() throws InterruptedException {
        pass(1); // For answers that were already on their way.
        buyers.awaitPurchases();
    }

    /** Its name and process id, once it has both replicas and so can be lost. */
    private Map.Entry<String, String> master() throws InterruptedException {
        Waiting.until(
                "two replicas",
                () -> rig.infoAt(saleKey, "min_slaves_good_slaves").equals("2"));
        String pid = rig.infoAt(saleKey, "process_id");
        return rig.processes().entrySet().stream()
                .filter(process -> process.getValue().equals(pid))
                .findFirst()
                .orElseThrow();
    }

    private void withMaxMemory(long bytes, Runnable meanwhile) throws InterruptedException {
        String usual = rig.infoAt(saleKey, "maxmemory");
        rig.run("redis-cli", "config", "set", "maxmemory", Long.toString(bytes));
        meanwhile.run();
        pass(5);
        rig.run("redis-cli", "config", "set", "maxmemory", usual);
    }

    private String pidOf(String name) {
        return requireNonNull(rig.processes().get(processOf(name)));
    }

    private static String processOf(String name) {
        return name.matches("redis|mysql|.*-\\d") ? name : name + "-1";
    }

    private static void pass(int seconds) throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(seconds));
    }
}
