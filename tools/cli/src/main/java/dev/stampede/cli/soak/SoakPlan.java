package dev.stampede.cli.soak;

import dev.stampede.cli.hosts.Hosts;
import dev.stampede.cli.soak.fault.Topology;
import dev.stampede.cli.throwaway.Safeguard;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user asked of a soak. */
public record SoakPlan(
        long seed,
        int minutes,
        Topology topology,
        int buyers,
        int port,
        @Nullable Safeguard without) {
    /** The command that gives the same faults again. */
    String command() {
        return (Hosts.areSetUp() ? "./stampede hosts" : "./stampede")
                + " drill soak --seed %d --minutes %d --topology %s --buyers %d%s"
                        .formatted(
                                seed,
                                minutes,
                                topology.label(),
                                buyers,
                                without == null
                                        ? ""
                                        : " --without " + without.name().toLowerCase(Locale.ROOT));
    }
}
