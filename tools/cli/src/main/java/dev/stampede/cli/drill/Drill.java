package dev.stampede.cli.drill;

import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.time.Duration;

/** One fault, and how much downtime is allowed during it. */
record Drill(String name, ThrowawayShop.Layout layout, Allowance allowance, String description, Fault fault) {
    /** Injects the fault and lets it last. Whatever it leaves killed or frozen is restarted or resumed afterwards. */
    interface Fault {
        void inject(FaultInjector faults) throws IOException, InterruptedException;
    }

    /** The downtime that a drill allows. The promises about stock and money must hold in every drill. */
    enum Allowance {
        /** Buying may stop until the fault ends. */
        OUTAGE(Duration.ofMinutes(2)),
        FAILOVER(Duration.ofSeconds(10)),
        /** A failover, in which a request that was on the lost host hangs until the proxy or the buyer gives up. */
        LOST_HOST(Duration.ofSeconds(15)),
        /** Buying goes on. */
        BRIEF_PAUSE(Duration.ofSeconds(3)),
        /** Not one purchase may fail. A payment or a cancellation may, and is repeated. */
        NO_FAILED_PURCHASE(Duration.ofSeconds(3)),
        /** Not one request may fail. */
        NOTHING(Duration.ofSeconds(3));

        final long maxMillisUnavailable;

        Allowance(Duration maxUnavailable) {
            this.maxMillisUnavailable = maxUnavailable.toMillis();
        }
    }
}
