package dev.stampede.cli.soak;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.hosts.Hosts;
import dev.stampede.cli.soak.fault.Topology;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.throwaway.Safeguard;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code drill} that only the soak takes. */
public final class SoakOptions {
    @Option(names = "--minutes", paramLabel = "N", description = "For soak: minutes of faults, 1 to 60. Default: 3.")
    @Nullable
    Integer minutes;

    @Option(names = "--topology", paramLabel = "single|sentinel|cluster", description = "For soak. Default: single.")
    @Nullable
    Topology topology;

    @Option(names = "--buyers", paramLabel = "N", description = "For soak: 100 to 3000. Default: 1000.")
    @Nullable
    Integer buyers;

    public SoakPlan plan(long seed, int port, @Nullable Safeguard without) {
        var plan = new SoakPlan(
                seed,
                requireNonNullElse(minutes, 3),
                requireNonNullElse(topology, Hosts.areSetUp() ? Topology.CLUSTER : Topology.SINGLE),
                requireNonNullElse(buyers, 1000),
                port,
                without);
        Failure.unlessBetween("--minutes", plan.minutes(), 1, 60);
        Failure.unlessBetween("--buyers", plan.buyers(), 100, 3000);
        Failure.unlessBetween("--port", port, 1024, 65_000);
        boolean single = plan.topology() == Topology.SINGLE;
        Failure.when(
                without == Safeguard.WAIT && single,
                "--without wait needs replicas: add --topology sentinel or cluster");
        Failure.when(
                without == Safeguard.AOF && !single,
                "--without aof needs --topology single, where no replica has a copy");
        return plan;
    }

    /** For the other drills, which would ignore these flags. */
    public void refuseIfGiven() {
        Failure.when(
                minutes != null || topology != null || buyers != null,
                "--minutes, --topology and --buyers are only for ./stampede drill soak");
    }
}
