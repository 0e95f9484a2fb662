package dev.stampede.cli.report;

import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where {@code --report} goes. It is checked before the run, so that a mistyped path does not cost a whole run. */
public record ReportFile(Path path) {
    public ReportFile {
        Path folder = path.toAbsolutePath().resolveSibling("");
        Failure.when(Files.isDirectory(path), "--report needs a file, and " + path + " is a folder");
        Failure.when(!Files.isDirectory(folder), "--report names a folder that does not exist: " + path);
        Failure.when(!Files.isWritable(Files.exists(path) ? path : folder), "--report may not write to " + path);
    }

    public void write(String html) {
        try {
            Files.writeString(path, html);
        } catch (IOException e) {
            throw new Failure("could not write the report: " + e);
        }
    }
}
