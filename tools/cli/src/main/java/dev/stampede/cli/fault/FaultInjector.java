package dev.stampede.cli.fault;

import dev.stampede.cli.history.History;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.targets.Sale;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Injects the faults of a plan, heals them, and adds them to the history. */
public final class FaultInjector {
    private final ThrowawayShop throwaway;
    private final Relay relay;
    private final History history;
    private final String saleId;
    private final RedisNodes nodes;
    private final RedisFaults redis;
    private final ProviderFaults provider;

    /** Some faults aim at the sale with {@code saleId}, or last until it sells again. */
    public FaultInjector(
            ThrowawayShop throwaway, Shop shop, Topology topology, Relay relay, History history, String saleId) {
        this.throwaway = throwaway;
        this.relay = relay;
        this.history = history;
        this.saleId = saleId;
        this.nodes = new RedisNodes(throwaway, topology);
        this.redis = new RedisFaults(throwaway, nodes, relay);
        this.provider = new ProviderFaults(shop);
    }

    /** Redis then loses its last writes when it is killed, as in a power cut without fsync on every write. */
    public void switchOffAof() {
        nodes.setOnAll("appendonly", "no");
    }

    /**
     * Returns when every fault has ended, and every process is ready again.
     *
     * @param meanwhile is run after each injection
     * @return why steps did not go as planned: a killed sandbox cannot be told to fail, for example
     */
    public List<String> run(FaultPlan plan, Runnable meanwhile) {
        List<String> failures = new CopyOnWriteArrayList<>();
        int atOnce = plan.inTurn() ? 1 : plan.steps().size();
        try (var threads =
                Executors.newFixedThreadPool(atOnce, Thread.ofVirtual().factory())) {
            plan.steps()
                    .forEach(step -> threads.execute(() -> {
                        try {
                            run(step, meanwhile);
                        } catch (RuntimeException e) {
                            failures.add(e instanceof Failure ? e.getMessage() : e.toString());
                        }
                    }));
        }
        try {
            throwaway.run("start");
        } catch (Failure diedWhileStarting) {
            // A service that began its start during a fault may have given up. Its next start must succeed.
            throwaway.run("start");
        }
        redis.awaitRecovery();
        provider.clear();
        return failures;
    }

    private void run(FaultPlan.Step step, Runnable meanwhile) {
        Waiting.pause(step.startMillis());
        ActiveFault active = inject(step.fault());
        long startedAt = history.now();
        try {
            meanwhile.run();
            Waiting.pause(step.lengthMillis());
        } finally {
            active.healing().run();
            history.add(new InjectedFault(startedAt, history.now(), active.kind(), active.description()));
        }
    }

    private ActiveFault inject(Fault fault) {
        return switch (fault) {
            case Fault.Kill(String name) -> new ActiveFault("kill", name + " is killed", throwaway.kill(name));
            case Fault.Freeze(String name) -> new ActiveFault("freeze", name + " is frozen", throwaway.freeze(name));
            case Fault.Restart(String name) -> restart(name);
            case Fault.BadLink link -> breakLink(link);
            case Fault.FailingProvider(ProviderFaults.Mode mode) -> provider.fail(mode);
            case Fault.LostHost(int host) -> cutOff(host);
            case Fault.LostHostOfSale() -> cutOff(Hosts.hostOf(nodes.masterOf(saleKey())) == 2 ? 2 : 1);
            case Fault.FullRedis() -> redis.fill();
            case Fault.HalfFullRedis() -> redis.fillHalf();
            case Fault.WipedRedis() -> wipeRedis();
            case Fault.FrozenRebuild() -> untilSelling(freezeRebuild());
            case Fault.LostMasterOfSale(Fault.Loss loss) -> untilSelling(redis.lose(nodes.masterOf(saleKey()), loss));
            case Fault.LostMaster lost -> redis.loseWithRole("master", lost.choice(), lost.loss());
            case Fault.LostReplica lost -> redis.loseWithRole("replica", lost.choice(), lost.loss());
        };
    }

    private ActiveFault restart(String name) {
        throwaway.run("stop", name);
        return new ActiveFault("restart", name + " is stopped", () -> {
            throwaway.run("start", name);
            history.awaitPurchases(saleId);
        });
    }

    private ActiveFault breakLink(Fault.BadLink link) {
        relay.add(link);
        String effect = switch (link.effect()) {
            case SLOW -> "is slow by " + link.delayMillis() + " ms";
            case CUT -> "is cut";
            case CUT_REPLIES -> "carries no replies";
            case RESET -> "resets its connections";
        };
        String description = "the link from %s to %s %s".formatted(link.caller(), link.target(), effect);
        String kind = link.effect() == Fault.Effect.SLOW ? "slow link" : "cut link";
        return new ActiveFault(kind, description, () -> relay.remove(link));
    }

    private static ActiveFault cutOff(int host) {
        Hosts.setLink(host, "down");
        return new ActiveFault("cut host", "host " + host + " is cut off", () -> Hosts.setLink(host, "up"));
    }

    private ActiveFault wipeRedis() {
        throwaway.run("redis-cli", "flushall");
        history.markWipe();
        return new ActiveFault("wipe", "Redis is wiped", () -> {});
    }

    /** A rebuild asks order first. While order is frozen, seckill-1 is stuck in a rebuild and holds its lock. */
    private ActiveFault freezeRebuild() {
        List<Runnable> others = Stream.of("seckill-2", "order-1", "order-2")
                .map(throwaway::freeze)
                .toList();
        wipeRedis();
        Waiting.until("the rebuild's lock", () -> nodes.has("redis", saleKey() + ":lock"));
        Runnable resume = throwaway.freeze("seckill-1");
        others.forEach(Runnable::run);
        return new ActiveFault("freeze", "Redis is wiped, and seckill-1 is frozen in the rebuild", resume);
    }

    private ActiveFault untilSelling(ActiveFault fault) {
        return fault.endingAfter(() -> history.awaitPurchases(saleId));
    }

    private String saleKey() {
        return Sale.redisKey(saleId);
    }
}
