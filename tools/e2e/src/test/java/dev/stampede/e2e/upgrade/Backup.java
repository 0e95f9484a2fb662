package dev.stampede.e2e.upgrade;

import dev.stampede.testkit.Program;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A backup that a release's own script has made. */
record Backup(Path file) {

    private static final Path SCRIPT = Repository.ROOT.resolve("tools/e2e/src/test/resources/backup-or-restore");

    static Backup madeBy(Release release) {
        Path scripts = Workspace.folder("release");
        String extract = "git -C \"$0\" archive \"$1\" infra | tar -x -C \"$2\"";
        run("-c", extract, Repository.ROOT.toString(), release.commit, scripts.toString());
        Path file = Workspace.FOLDER.resolve("shop.sql.gz");
        run(SCRIPT.toString(), scripts.toString(), "backup", file.toString());
        return new Backup(file);
    }

    /** With this version's script. The services must be stopped. */
    void restore() {
        run(SCRIPT.toString(), Repository.ROOT.toString(), "restore", file.toString());
    }

    private static void run(String... arguments) {
        var command = Stream.concat(Stream.of("bash"), Stream.of(arguments));
        new Program("backup", command.toList()).runToSuccess();
    }
}
