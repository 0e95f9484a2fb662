package dev.stampede.cli.checker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What only the shop's logs show. */
public final class LogCheck {
    /** A service logs this for each 500, also if its caller has stopped waiting. */
    private static final Pattern INTERNAL_ERROR = Pattern.compile("A request failed\\s+(.*)");

    /** Supervisor logs this for a JVM that has run out of memory. */
    private static final Pattern OUT_OF_MEMORY = Pattern.compile("exited: (\\S+) \\(exit status 3;");

    private LogCheck() {}

    public static List<Breach> breachesIn(Path folder) {
        var breaches = new ArrayList<Breach>();
        try (var logs = Files.newDirectoryStream(folder, "*.log")) {
            for (Path log : logs) {
                String text = Files.readString(log, ISO_8859_1);
                for (Matcher found = INTERNAL_ERROR.matcher(text); found.find(); ) {
                    String what = "a request got a 500 and not a 503, in " + log.getFileName() + ": " + found.group(1);
                    breaches.add(new Breach(Promise.ANSWERS_ARE_TRUE, what));
                }
                for (Matcher found = OUT_OF_MEMORY.matcher(text); found.find(); ) {
                    breaches.add(new Breach(Promise.OVERLOAD_IS_REFUSED, found.group(1) + " ran out of memory"));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return breaches;
    }
}
