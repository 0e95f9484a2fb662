package dev.stampede.cli.bench;

import dev.stampede.cli.report.Html;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One measurement, taken once or several times.
 *
 * @param of the figure that it is compared with, if any
 */
record Figure(
        String name,
        String unit,
        List<Double> samples,
        @Nullable Figure of) {
    static final String RATE = "/s";
    static final String MICROS = "µs";

    double median() {
        return samples.stream().sorted().toList().get(samples.size() / 2);
    }

    double least() {
        return Collections.min(samples);
    }

    double most() {
        return Collections.max(samples);
    }

    String value() {
        return Html.number(median()) + (unit.equals(RATE) ? "" : " ") + unit;
    }

    String range() {
        return samples.size() == 1 ? "" : Html.number(least()) + "–" + Html.number(most());
    }

    String ratio() {
        return of == null
                ? ""
                : String.format(
                        Locale.ROOT,
                        "%.3f × %s",
                        median() / of.median(),
                        of.name().toLowerCase(Locale.ROOT));
    }
}
