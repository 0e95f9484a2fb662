package dev.stampede.labs;

import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Results;
import java.util.Optional;
import java.util.Set;
import org.springframework.core.NestedExceptionUtils;

/** Exits with 0 if a lab measured what its lesson says, 1 if not, and 2 if there is no such lab. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        String name = String.join(" ", args);
        Optional<LabIndex> entry = LabIndex.find(name);
        if (entry.isPresent()) {
            // A lab that fails must end too, and the threads of its clients would keep the JVM alive.
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
                System.err.println("The lab failed: " + NestedExceptionUtils.getMostSpecificCause(failure));
                System.exit(1);
            });
            System.exit(run(entry.get()) ? 0 : 1);
        } else if (Set.of("", "-h", "--help").contains(name)) {
            System.out.println("Usage: lab NAME\n\n" + LabIndex.list());
        } else {
            System.err.println("There is no lab called '" + name + "'. There are:\n" + LabIndex.list());
            System.exit(2);
        }
    }

    private static boolean run(LabIndex entry) throws Exception {
        var servers = new LabServers();
        Runtime.getRuntime().addShutdownHook(new Thread(servers::close));
        var results = new Results(System.out);
        entry.lab().run(servers, results);
        System.out.printf("%nWhy, and an exercise: docs/labs/%s.md%n", entry.title());
        return results.rows().stream().allMatch(Results.Row::asExpected);
    }
}
