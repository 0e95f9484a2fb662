package dev.stampede.cli.demo;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run of the load tool, so far.
 *
 * @param saleId once the tool has opened its sale
 * @param output the last lines that the tool printed
 */
record CrowdRun(State state, @Nullable String saleId, List<String> output) {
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

    static final CrowdRun NONE = new CrowdRun(State.IDLE, null, List.of());
    static final CrowdRun STARTED = new CrowdRun(State.RUNNING, null, List.of());

    private static final Pattern SALE_OPENED = Pattern.compile("^Sending .* to sale (\\d+) ");
    private static final int MAX_LINES = 40;

    CrowdRun withLine(String line) {
        Matcher opened = SALE_OPENED.matcher(line);
        var lines = Stream.concat(output.stream(), Stream.of(line)).skip(output.size() < MAX_LINES ? 0 : 1);
        return new CrowdRun(state, opened.find() ? opened.group(1) : saleId, lines.toList());
    }

    CrowdRun ended(boolean passed) {
        return new CrowdRun(passed ? State.PASSED : State.FAILED, saleId, output);
    }
}
