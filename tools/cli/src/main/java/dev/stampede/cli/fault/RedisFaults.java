package dev.stampede.cli.fault;

import dev.stampede.cli.fault.Fault.BadLink;
import dev.stampede.cli.fault.Fault.Effect;
import dev.stampede.cli.fault.Fault.Loss;
import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/** Fills Redis, and takes its masters and replicas away, one at a time. */
final class RedisFaults {
    private final ThrowawayShop shop;
    private final RedisNodes nodes;
    private final Relay relay;
    private final String usualMaxMemory;

    /** The plan spaces the losses apart, but a failover on a busy machine can take longer than planned. */
    private final Semaphore oneLoss = new Semaphore(1, true);

    RedisFaults(ThrowawayShop shop, RedisNodes nodes, Relay relay) {
        this.shop = shop;
        this.nodes = nodes;
        this.relay = relay;
        this.usualMaxMemory = nodes.field(nodes.names().getFirst(), "maxmemory");
    }

    ActiveFault fill() {
        return limitMemory(1, "Redis is full");
    }

    ActiveFault fillHalf() {
        return limitMemory(Long.parseLong(nodes.field("redis", "used_memory")) * 7 / 4, "Redis is over half full");
    }

    /**
     * A master stays away until one replica has taken over and the other follows it. If it came back sooner, that
     * other replica could confirm writes that the new master never gets, which the promises do not cover.
     */
    ActiveFault loseWithRole(String role, int choice, Loss loss) {
        oneLoss.acquireUninterruptibly();
        try {
            nodes.awaitReplicas();
            List<String> candidates = nodes.withRole(role.equals("master") ? role : "slave");
            Failure.when(candidates.isEmpty(), "no Redis node says that it is a " + role);
            ActiveFault lost = lose(candidates.get(choice % candidates.size()), loss);
            ActiveFault ending = role.equals("master") ? lost.endingAfter(() -> awaitNewMaster(candidates)) : lost;
            return new ActiveFault("lost " + role, role + " " + lost.description(), () -> {
                try {
                    ending.healing().run();
                } finally {
                    oneLoss.release();
                }
            });
        } catch (RuntimeException e) {
            oneLoss.release();
            throw e;
        }
    }

    ActiveFault lose(String node, Loss loss) {
        return switch (loss) {
            case KILLED -> new ActiveFault("kill", node + " is killed", shop.kill(node));
            case FROZEN -> new ActiveFault("freeze", node + " is frozen", shop.freeze(node));
            case ISOLATED -> isolate(node);
            case KILLED_AHEAD_OF_REPLICAS -> killAheadOfReplicas(node);
        };
    }

    void awaitRecovery() {
        restoreMaxMemory();
        nodes.awaitReplicas();
    }

    private void awaitNewMaster(List<String> oldMasters) {
        Predicate<String> hasTakenOver = node -> !oldMasters.contains(node) && nodes.replicasOf(node) > 0;
        Waiting.until("a new master", () -> nodes.names().stream().anyMatch(hasTakenOver));
    }

    private ActiveFault isolate(String node) {
        var cuts = List.of(
                new BadLink("replica", node, Effect.CUT),
                new BadLink("sentinel", node, Effect.CUT),
                new BadLink("redis", node, Effect.CUT),
                new BadLink(node, "redis", Effect.CUT));
        cuts.forEach(relay::add);
        String description = node + " is cut off from the rest of Redis";
        return new ActiveFault("cut link", description, () -> cuts.forEach(relay::remove));
    }

    private ActiveFault killAheadOfReplicas(String node) {
        var cut = new BadLink("replica", node, Effect.CUT);
        var reset = new BadLink("replica", node, Effect.RESET);
        relay.add(cut);
        try {
            Waiting.pause(2000);
            Runnable healing = shop.kill(node);
            relay.add(reset); // Drops the writes that the cut has held back.
            return new ActiveFault("kill", node + " is killed while its replicas are 2 s behind", healing);
        } finally {
            relay.remove(cut);
            relay.remove(reset);
        }
    }

    private ActiveFault limitMemory(long bytes, String description) {
        Failure.when(nodes.setOnAll("maxmemory", Long.toString(bytes)) == 0, "no Redis node could be filled");
        return new ActiveFault("full Redis", description, this::restoreMaxMemory);
    }

    private void restoreMaxMemory() {
        int all = nodes.names().size();
        Waiting.until("every Redis node to have room again", () -> nodes.setOnAll("maxmemory", usualMaxMemory) == all);
    }
}
