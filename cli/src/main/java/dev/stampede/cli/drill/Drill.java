package dev.stampede.cli.drill;

import dev.stampede.cli.rig.Rig;
import java.io.IOException;
import java.time.Duration;

/** One fault, and what the shop may get away with under it. */
record Drill(String name, Rig.Shape shape, Allowance allowance, String description, Fault fault) {
    /** Injects the fault and lets it last. Whatever it leaves killed or frozen is healed afterwards. */
    interface Fault {
        void inject(Faults on) throws IOException, InterruptedException;
    }

    /** Besides what holds in every drill. */
    enum Allowance {
        /** Buying may stop until the fault is healed. */
        OUTAGE(Duration.ofMinutes(2)),
        FAILOVER(Duration.ofSeconds(10)),
        /** Buying goes on. */
        HICCUP(Duration.ofSeconds(3)),
        /** Not one request may fail. */
        NOTHING(Duration.ofSeconds(3));

        final long mostMillisUnavailable;

        Allowance(Duration mostUnavailable) {
            this.mostMillisUnavailable = mostUnavailable.toMillis();
        }
    }
}
