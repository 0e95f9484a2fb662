package dev.stampede.seckill.crowd;

import dev.stampede.common.api.WireName;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run of the load tool, so far.
 *
 * @param saleId once it has opened its sale
 * @param output the last lines that it printed
 */
@Schema(name = "CrowdRun")
record Run(State state, @Nullable String saleId, List<String> output) {
    enum State implements WireName {
        IDLE,
        RUNNING,
        PASSED,
        FAILED
    }

    static final Run NONE = new Run(State.IDLE, null, List.of());
    static final Run STARTED = new Run(State.RUNNING, null, List.of());

    private static final Pattern SALE_OPENED = Pattern.compile("^Sending .* to sale (\\d+) ");
    private static final int MAX_LINES = 40;

    Run printing(String line) {
        Matcher opened = SALE_OPENED.matcher(line);
        var lines = Stream.concat(output.stream(), Stream.of(line)).skip(output.size() < MAX_LINES ? 0 : 1);
        return new Run(state, opened.find() ? opened.group(1) : saleId, lines.toList());
    }

    Run ended(boolean passed) {
        return new Run(passed ? State.PASSED : State.FAILED, saleId, output);
    }
}
