package dev.stampede.catalog.upload;

import com.google.common.io.ByteStreams;
import dev.stampede.contracts.catalog.Uploads;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A request's body in a temporary file, so that it takes no memory and can be read more than once. */
public record UploadedFile(Path path) implements AutoCloseable {

    public static UploadedFile of(HttpServletRequest request, int maxMegabytes) throws IOException {
        var file = new UploadedFile(Files.createTempFile("stampede-upload", null));
        try (OutputStream out = Files.newOutputStream(file.path)) {
            long oneTooMany = ((long) maxMegabytes << 20) + 1;
            Uploads.checkSize(
                    ByteStreams.limit(request.getInputStream(), oneTooMany).transferTo(out), maxMegabytes);
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
