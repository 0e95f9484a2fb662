package dev.stampede.cli.drill;

import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.fault.FaultInjector;
import dev.stampede.cli.fault.Relay;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.DrillReport;
import dev.stampede.cli.targets.RecordsReader;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One drill. Drills with the same layout share a shop. */
record Drill(String name, String description, Layout layout, Function<Run, DrillReport> scenario) {
    Drill describedAs(String text) {
        return new Drill(name, text, layout, scenario);
    }

    /**
     * The shop that a drill needs.
     *
     * @param replicas the number of instances of each service
     * @param relayed whether the links between its processes go through the {@link Relay}
     */
    record Layout(String label, Topology topology, int replicas, boolean relayed, Map<String, String> settings) {
        /** For a shop that need not be fast, and so skips its rehearsal of a crowd. */
        Layout(String label, Topology topology, int replicas, boolean relayed) {
            this(label, topology, replicas, relayed, Map.of("STAMPEDE_REHEARSAL", "0s"));
        }
    }

    /** What one run of a drill is given. Its history is empty. */
    record Run(
            Drill drill,
            ThrowawayShop throwaway,
            Shop shop,
            Relay relay,
            History history,
            long seed,
            @Nullable Safeguard without,
            Terminal terminal) {
        ScriptedCrowd crowd(int atOnce, Retry retry) {
            return new ScriptedCrowd(shop.url(), atOnce, retry, history);
        }

        FaultInjector injector(String saleId) {
            return new FaultInjector(throwaway, shop, drill.layout().topology(), relay, history, saleId);
        }

        RecordsReader reader(@Nullable Duration payWithin) {
            return new RecordsReader(shop, history, Terminal.silent(), payWithin, false);
        }
    }
}
