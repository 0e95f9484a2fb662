package dev.stampede.cli.fault;

/** One thing that goes wrong for a while. Processes have the launcher's names, such as {@code order-1}. */
public sealed interface Fault {
    /** {@code kill -9}. The process is started again when the fault ends. */
    record Kill(String process) implements Fault {}

    record Freeze(String process) implements Fault {}

    /** An orderly stop and start. It lasts until purchases go through. */
    record Restart(String process) implements Fault {}

    record FailingProvider(ProviderFaults.Mode mode) implements Fault {}

    /** One of the hosts of {@code ./stampede hosts}, with all its processes. */
    record LostHost(int host) implements Fault {}

    /** The first host, unless the sale's master is on the second: then buying must also survive a failover. */
    record LostHostOfSale() implements Fault {}

    record FullRedis() implements Fault {}

    record HalfFullRedis() implements Fault {}

    record WipedRedis() implements Fault {}

    /** One seckill is frozen while it holds the sale's rebuild lock. It lasts until the other has overtaken it. */
    record FrozenRebuild() implements Fault {}

    /** Lasts until purchases go through. */
    record LostMasterOfSale(Loss loss) implements Fault {}

    /** Lasts until a replica has taken over. Roles move, so {@code choice} picks among the masters of the moment. */
    record LostMaster(Loss loss, int choice) implements Fault {}

    record LostReplica(Loss loss, int choice) implements Fault {}

    /**
     * A fault on the connections that one part of the shop opens to another. It needs the {@link Relay}. A name without
     * a number, such as {@code redis}, stands for all its processes.
     *
     * @param delayMillis only for {@link Effect#SLOW}
     */
    record BadLink(String caller, String target, Effect effect, int delayMillis) implements Fault {
        BadLink(String caller, String target, Effect effect) {
            this(caller, target, effect, 0);
        }

        boolean covers(String connectionCaller, String connectionTarget) {
            return standsFor(caller, connectionCaller) && standsFor(target, connectionTarget);
        }

        private static boolean standsFor(String name, String process) {
            return process.equals(name) || process.startsWith(name + "-");
        }
    }

    /** How a link is bad. */
    enum Effect {
        /** Bytes arrive late, in both directions. */
        SLOW,
        /** No bytes pass. They arrive when the fault ends, as TCP would send them again. */
        CUT,
        /** Requests pass and take effect, but their replies are held back. */
        CUT_REPLIES,
        /** Connections are closed, and the bytes on their way are lost. */
        RESET
    }

    /** How a Redis node is lost. */
    enum Loss {
        KILLED,
        FROZEN,
        /** The services still reach the node, but no other Redis process does. It needs the relay. */
        ISOLATED,
        /** The master's last writes have reached no replica when it is killed. It needs the relay. */
        KILLED_AHEAD_OF_REPLICAS
    }
}
