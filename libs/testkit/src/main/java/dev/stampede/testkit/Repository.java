package dev.stampede.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Where the tests find this repository's files. */
public final class Repository {

    /** Maven and IDEs run a module's tests in the module's folder, which is one or two levels below the root. */
    public static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(folder -> Files.isDirectory(folder.resolve("infra")))
            .findFirst()
            .orElseThrow();

    private Repository() {}

    /** The folder in which Maven builds a module, such as {@code order} or {@code cli}. */
    public static Path targetOf(String module) {
        return Stream.of("libs", "tools", "learn")
                .map(group -> ROOT.resolve(group, module))
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(ROOT.resolve(module))
                .resolve("target");
    }
}
