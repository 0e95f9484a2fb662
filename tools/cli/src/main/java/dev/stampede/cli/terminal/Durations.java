package dev.stampede.cli.terminal;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people type them: 30s, 1.5 min, 1m30s, 250ms. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("(\\d{1,7}(?:\\.\\d{1,3})?)(ms|sec|s|min|m|h)");

    private Durations() {}

    /** Also takes a bare number, as seconds. That does not suit a latency, which might as well be in milliseconds. */
    public static Duration parseOrSeconds(String flag, String text) {
        return parse(flag, text.strip().matches("[\\d.]+") ? text + "s" : text);
    }

    public static Duration parse(String flag, String text) {
        String compact = text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
        Matcher parts = PART.matcher(compact);
        if (compact.isEmpty() || !parts.replaceAll("").isEmpty()) {
            throw new Failure(flag + " needs a time with its unit, such as 250ms, 30s or 2m, not '" + text + "'");
        }
        double millis = parts.reset()
                .results()
                .mapToDouble(part -> Double.parseDouble(part.group(1)) * millisIn(part.group(2)))
                .sum();
        Failure.when(millis < 1, flag + " needs a time of at least 1ms, not '" + text + "'");
        return Duration.ofMillis(Math.round(millis));
    }

    private static int millisIn(String unit) {
        return switch (unit) {
            case "ms" -> 1;
            case "s", "sec" -> 1000;
            case "m", "min" -> 60_000;
            default -> 3_600_000;
        };
    }
}
