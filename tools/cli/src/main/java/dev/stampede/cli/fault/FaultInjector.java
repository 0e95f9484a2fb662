package dev.stampede.cli.soak.fault;

import dev.stampede.cli.relay.LinkFault;
import dev.stampede.cli.relay.Relay;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/** Injects a plan's faults, each in a thread of its own so that they overlap, and heals them. */
public final class FaultRunner implements Faults {
    private final ThrowawayShop shop;
    private final FaultPlan plan;
    private final Relay relay;
    private final Terminal terminal;
    private final ProcessFaults processes;
    private final RedisFaults redis;
    private final ProviderFaults provider;
    private final List<InjectedFault> injected = new CopyOnWriteArrayList<>();

    public FaultRunner(ThrowawayShop shop, Topology topology, long seed, Relay relay, Terminal terminal)
            throws IOException {
        this.shop = shop;
        this.plan = new FaultPlan(topology, seed);
        this.relay = relay;
        this.terminal = terminal;
        this.processes = new ProcessFaults(shop);
        this.redis = new RedisFaults(new RedisNodes(shop, topology), processes, relay);
        this.provider = new ProviderFaults(shop.url().getPort());
    }

    @Override
    public void runMinute(String adminToken) throws IOException, InterruptedException {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            plan.nextMinute().forEach(entry -> threads.execute(() -> run(entry, adminToken)));
        }
        try {
            shop.recover();
        } catch (Failure diedWhileStarting) {
            // A service that began its start during a fault may have given up. Its next start must succeed.
            shop.recover();
        }
        redis.awaitRecovery();
        provider.clear(adminToken);
    }

    @Override
    public List<InjectedFault> injected() {
        var sorted = new ArrayList<>(injected);
        sorted.sort(Comparator.comparingLong(InjectedFault::startedAt));
        return sorted;
    }

    @Override
    public void close() {
        provider.close();
    }

    private void run(FaultPlan.Entry entry, String adminToken) {
        try {
            Thread.sleep(entry.startMillis());
            ActiveFault active = inject(entry.fault(), adminToken);
            long startedAt = System.currentTimeMillis();
            try {
                Thread.sleep(entry.lengthMillis());
            } finally {
                active.healing().run();
                injected.add(new InjectedFault(
                        startedAt, System.currentTimeMillis(), entry.fault().kind(), active.description()));
            }
        } catch (Failure | IOException e) {
            // Another fault was in the way: a killed sandbox cannot be told to fail, for example.
            terminal.note("  A fault did not go as planned: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ActiveFault inject(Fault fault, String adminToken) throws IOException, InterruptedException {
        return switch (fault) {
            case Fault.Kill(String process) -> processes.kill(process);
            case Fault.Freeze(String process) -> processes.freeze(process);
            case Fault.BadLink(LinkFault link) -> breakLink(link);
            case Fault.FullRedis() -> redis.fill();
            case Fault.FailingProvider(ProviderFaults.Mode mode) -> provider.fail(mode, adminToken);
            case Fault.LostMaster lost -> redis.loseMaster(lost);
            case Fault.LostReplica lost -> redis.loseReplica(lost);
        };
    }

    private ActiveFault breakLink(LinkFault link) {
        relay.add(link);
        String effect = switch (link.effect()) {
            case SLOW -> "is slow by " + link.delay().toMillis() + " ms";
            case CUT -> "is cut";
            case CUT_REPLIES -> "carries no replies";
            case RESET -> "resets its connections";
        };
        return new ActiveFault(
                "the link from %s to %s %s".formatted(link.caller(), link.target(), effect), () -> relay.remove(link));
    }
}
