package dev.stampede.cli.soak.fault;

import dev.stampede.cli.relay.LinkFault;
import dev.stampede.cli.relay.LinkFault.Effect;
import dev.stampede.cli.relay.Relay;
import dev.stampede.cli.soak.fault.Fault.Loss;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.throwaway.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Fills Redis, and takes its masters and replicas away, one at a time. */
final class RedisFaults {
    private static final Duration AHEAD_OF_REPLICAS = Duration.ofSeconds(2);

    private final RedisNodes nodes;
    private final ProcessFaults processes;
    private final Relay relay;
    private final String usualMaxMemory;

    /** The plan spaces the losses apart, but a failover on a busy machine can take longer than planned. */
    private final Semaphore oneLoss = new Semaphore(1, true);

    RedisFaults(RedisNodes nodes, ProcessFaults processes, Relay relay) {
        this.nodes = nodes;
        this.processes = processes;
        this.relay = relay;
        this.usualMaxMemory = nodes.field(nodes.names().getFirst(), "maxmemory");
    }

    ActiveFault fill() {
        Failure.when(setMaxMemory("1") == 0, "no Redis node could be filled");
        return new ActiveFault("Redis is full", this::restoreMaxMemory);
    }

    ActiveFault loseReplica(Fault.LostReplica fault) throws IOException, InterruptedException {
        return lose("slave", fault.choice(), fault.loss(), _ -> () -> {});
    }

    /**
     * The master stays away until one replica has taken over and the other follows it. If it came back sooner, that
     * other replica could confirm writes that the new master never gets, which the promises do not cover.
     */
    ActiveFault loseMaster(Fault.LostMaster fault) throws IOException, InterruptedException {
        return lose(
                "master",
                fault.choice(),
                fault.loss(),
                oldMasters -> () -> Waiting.until(
                        "a new master",
                        () -> nodes.names().stream()
                                .anyMatch(node -> !oldMasters.contains(node) && nodes.replicasOf(node) > 0)));
    }

    void awaitRecovery() throws InterruptedException {
        restoreMaxMemory();
        Waiting.until("every Redis master to have its replicas", nodes::areComplete);
    }

    /** {@code beforeHealing} is given the nodes that had the role when one of them was lost. */
    private ActiveFault lose(
            String role, int choice, Loss loss, Function<List<String>, ActiveFault.Healing> beforeHealing)
            throws IOException, InterruptedException {
        oneLoss.acquire();
        try {
            Waiting.until("every Redis master to have its replicas", nodes::areComplete);
            List<String> candidates = nodes.withRole(role);
            Failure.when(candidates.isEmpty(), "no Redis node says that it is a " + role);
            ActiveFault lost = takeAway(candidates.get(choice % candidates.size()), loss);
            return new ActiveFault((role.equals("master") ? "master " : "replica ") + lost.description(), () -> {
                try {
                    beforeHealing.apply(candidates).run();
                } finally {
                    lost.healing().run();
                    oneLoss.release();
                }
            });
        } catch (IOException | InterruptedException | Failure e) {
            oneLoss.release();
            throw e;
        }
    }

    private ActiveFault takeAway(String node, Loss loss) throws IOException, InterruptedException {
        return switch (loss) {
            case KILLED -> processes.kill(node);
            case FROZEN -> processes.freeze(node);
            case ISOLATED -> isolate(node);
            case KILLED_AHEAD_OF_REPLICAS -> killAheadOfReplicas(node);
        };
    }

    private ActiveFault isolate(String node) {
        var cuts = List.of(
                new LinkFault("replica", node, Effect.CUT),
                new LinkFault("sentinel", node, Effect.CUT),
                new LinkFault("redis", node, Effect.CUT),
                new LinkFault(node, "redis", Effect.CUT));
        cuts.forEach(relay::add);
        return new ActiveFault(node + " is cut off from the rest of Redis", () -> cuts.forEach(relay::remove));
    }

    private ActiveFault killAheadOfReplicas(String node) throws IOException, InterruptedException {
        var cut = new LinkFault("replica", node, Effect.CUT);
        var reset = new LinkFault("replica", node, Effect.RESET);
        relay.add(cut);
        try {
            Thread.sleep(AHEAD_OF_REPLICAS);
            ActiveFault killed = processes.kill(node);
            relay.add(reset); // Drops the writes that the cut has held back.
            return new ActiveFault(node + " is killed while its replicas are 2 s behind", killed.healing());
        } finally {
            relay.remove(cut);
            relay.remove(reset);
        }
    }

    private void restoreMaxMemory() throws InterruptedException {
        Waiting.until(
                "every Redis node to have room again",
                () -> setMaxMemory(usualMaxMemory) == nodes.names().size());
    }

    /** Returns how many nodes answered. */
    private long setMaxMemory(String bytes) {
        return nodes.names().stream()
                .filter(node -> nodes.setMaxMemory(node, bytes))
                .count();
    }
}
