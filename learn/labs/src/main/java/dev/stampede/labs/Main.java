package dev.stampede.labs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.labs.support.Chinese;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Results;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.NestedExceptionUtils;

/** Exits with 0 if a lab measured what its lesson says, 1 if not, and 2 if there is no such lab. */
public final class Main {
    private static final Pattern LANGUAGE_FLAG = Pattern.compile("(?i)--lang[ =](en|zh)\\S*");
    private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

    private Main() {}

    public static void main(String[] args) throws Exception {
        Matcher flag = LANGUAGE_FLAG.matcher(String.join(" ", args));
        String language = flag.find() ? flag.group(1) : Locale.getDefault().getLanguage();
        UnaryOperator<String> translate = language.equalsIgnoreCase("zh") ? Chinese::of : UnaryOperator.identity();
        String name = flag.replaceAll("").strip();
        Optional<LabIndex> entry = LabIndex.find(name);
        if (entry.isPresent()) {
            // A lab that fails must end too, and the threads of its clients would keep the JVM alive.
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
                System.err.println("The lab failed: " + NestedExceptionUtils.getMostSpecificCause(failure));
                System.exit(1);
            });
            System.exit(run(entry.get(), translate) ? 0 : 1);
        } else if (Set.of("", "-h", "--help").contains(name)) {
            OUT.println(translate.apply("Usage: lab NAME [--lang en|zh]") + "\n\n" + LabIndex.list(translate));
        } else {
            System.err.println(
                    "There is no lab called '" + name + "'. There are:\n" + LabIndex.list(UnaryOperator.identity()));
            System.exit(2);
        }
    }

    private static boolean run(LabIndex entry, UnaryOperator<String> translate) throws Exception {
        var servers = new LabServers();
        Runtime.getRuntime().addShutdownHook(new Thread(servers::close));
        var results = new Results(OUT, translate);
        entry.lab().run(servers, results);
        OUT.printf(
                "%n%s docs/labs/%s%s%n",
                translate.apply("Why, and an exercise:"), entry.title(), translate.apply(".md"));
        return results.rows().stream().allMatch(Results.Row::asExpected);
    }
}
