package dev.stampede.cli.drill;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.fault.Hosts;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Failure;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code drill} that only the soak takes. */
final class SoakOptions {
    @Option(names = "--minutes", paramLabel = "N", description = "For soak: minutes of faults, 1 to 60. Default: 3.")
    @Nullable
    Integer minutes;

    @Option(names = "--topology", paramLabel = "single|sentinel|cluster", description = "For soak. Default: single.")
    @Nullable
    Topology topology;

    @Option(names = "--buyers", paramLabel = "N", description = "For soak: 100 to 3000. Default: 1000.")
    @Nullable
    Integer buyers;

    Drill drill(@Nullable Safeguard without) {
        int length = requireNonNullElse(minutes, 3);
        int crowd = requireNonNullElse(buyers, 1000);
        Topology shape = requireNonNullElse(topology, Hosts.areSetUp() ? Topology.CLUSTER : Topology.SINGLE);
        Failure.unlessBetween("--minutes", length, 1, 60);
        Failure.unlessBetween("--buyers", crowd, 100, 3000);
        if (shape == Topology.SINGLE) {
            Failure.when(
                    without == Safeguard.WAIT, "--without wait needs replicas: add --topology sentinel or cluster");
        } else {
            Failure.when(
                    without == Safeguard.AOF, "--without aof needs --topology single, where no replica has a copy");
        }
        String payWithin = Soak.PAY_WITHIN.toSeconds() + "s";
        var settings = Map.of(
                "STAMPEDE_REHEARSAL", "0s", "STAMPEDE_QUICK_START", "true", "ORDER_CHECKOUT_PAY_WITHIN", payWithin);
        var layout = new Drill.Layout("the soak", shape, Hosts.areSetUp() ? 2 : 1, !Hosts.areSetUp(), settings);
        return new Drill(Soak.NAME, Soak.DESCRIPTION, layout, run -> new Soak(run, length).run(crowd));
    }

    boolean areGiven() {
        return minutes != null || topology != null || buyers != null;
    }
}
