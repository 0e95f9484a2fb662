package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Buyer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Buyers' tokens, one per line. */
record TokenFile(Path path) {
    /** Empty if the file is missing or damaged. */
    List<Buyer> read() {
        try {
            return Files.readAllLines(path).stream().map(Buyer::of).toList();
        } catch (IOException | RuntimeException e) {
            return List.of();
        }
    }

    /** Tokens are credentials, so a new file is private from its first moment. */
    void write(List<Buyer> buyers) throws IOException {
        if (Files.notExists(path)
                && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        Files.write(path, buyers.stream().map(Buyer::token).toList());
    }
}
