package dev.stampede.cli.demo;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * A run of the load tool, so far.
 *
 * @param output the last lines that the tool printed
 * @param progress once the tool has opened its sale
 * @param faultsAsked how many faults the tool has been told to inject
 */
record CrowdRun(
        State state,
        List<String> output,
        @Nullable CrowdProgress progress,
        @JsonIgnore int faultsAsked) {
    enum State {
        IDLE,
        RUNNING,
        PASSED,
        FAILED;

        @JsonValue
        String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static final CrowdRun NONE = new CrowdRun(State.IDLE, List.of(), null, 0);
    static final CrowdRun STARTED = new CrowdRun(State.RUNNING, List.of(), null, 0);

    private static final int MAX_LINES = 40;

    @JsonProperty
    @Nullable
    String saleId() {
        return progress == null ? null : progress.saleId();
    }

    /** Faults come one at a time. With no crowd under way, a fault brings its own. */
    @JsonProperty
    boolean takesFault() {
        return state != State.RUNNING
                || (progress == null
                        ? faultsAsked == 0
                        : !progress.checking() && progress.healedFaults() == faultsAsked);
    }

    CrowdRun withLine(String line) {
        if (line.startsWith("{")) {
            return new CrowdRun(state, output, JsonMapper.shared().readValue(line, CrowdProgress.class), faultsAsked);
        }
        var lines = Stream.concat(output.stream(), Stream.of(line)).skip(output.size() < MAX_LINES ? 0 : 1);
        return new CrowdRun(state, lines.toList(), progress, faultsAsked);
    }

    CrowdRun withFaultAsked() {
        return new CrowdRun(state, output, progress, faultsAsked + 1);
    }

    CrowdRun ended(boolean passed) {
        return new CrowdRun(passed ? State.PASSED : State.FAILED, output, progress, faultsAsked);
    }
}
