package dev.stampede.cli.soak.fault;

import dev.stampede.cli.relay.LinkFault;

/** One thing that goes wrong for a while. */
sealed interface Fault {
    /** The kind under which the result counts it. */
    String kind();

    /** {@code kill -9}. The process is started again when the fault ends. */
    record Kill(String process) implements Fault {
        @Override
        public String kind() {
            return "kill";
        }
    }

    record Freeze(String process) implements Fault {
        @Override
        public String kind() {
            return "freeze";
        }
    }

    record BadLink(LinkFault link) implements Fault {
        @Override
        public String kind() {
            return link.effect() == LinkFault.Effect.SLOW ? "slow link" : "cut link";
        }
    }

    record FullRedis() implements Fault {
        @Override
        public String kind() {
            return "full Redis";
        }
    }

    record FailingProvider(ProviderFaults.Mode mode) implements Fault {
        @Override
        public String kind() {
            return "provider";
        }
    }

    /** Lasts until a replica has taken over. Roles move, so {@code choice} picks among the masters of the moment. */
    record LostMaster(Loss loss, int choice) implements Fault {
        @Override
        public String kind() {
            return "lost master";
        }
    }

    record LostReplica(Loss loss, int choice) implements Fault {
        @Override
        public String kind() {
            return "lost replica";
        }
    }

    /** How a Redis node is lost. */
    enum Loss {
        KILLED,
        FROZEN,
        /** The services still reach the node, but no other Redis process does. */
        ISOLATED,
        /** The master's last writes have reached no replica when it is killed. */
        KILLED_AHEAD_OF_REPLICAS
    }
}
