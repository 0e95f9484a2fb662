package dev.stampede.labs.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.core.io.ClassPathResource;

/** Translates what the labs print, from {@code chinese.txt}. A text that is not there, such as a row that you have added, stays English. */
public final class Chinese {

    private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)*");
    private static final Map<String, String> BY_ENGLISH = read();

    private Chinese() {}

    public static String of(String english) {
        String chinese = BY_ENGLISH.get(keyOf(english));
        if (chinese == null) {
            return english;
        }
        String indent =
                english.substring(0, english.length() - english.stripLeading().length());
        return indent
                + chinese.formatted(NUMBER.matcher(english)
                        .results()
                        .map(MatchResult::group)
                        .toArray());
    }

    public static boolean has(String english) {
        return BY_ENGLISH.containsKey(keyOf(english));
    }

    private static String keyOf(String english) {
        return NUMBER.matcher(english.strip()).replaceAll("#");
    }

    private static Map<String, String> read() {
        try {
            return new ClassPathResource("chinese.txt")
                    .getContentAsString(UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("//"))
                    .map(line -> line.split(" \\| ", 2))
                    .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
