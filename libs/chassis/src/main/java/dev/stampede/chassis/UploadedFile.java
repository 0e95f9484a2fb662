package dev.stampede.chassis;

import com.google.common.io.ByteStreams;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A request's body in a temporary file, so that it takes no memory and can be read more than once.
 *
 * @param contentType as it was sent, or empty
 */
public record UploadedFile(Path path, String contentType) implements AutoCloseable {

    public static UploadedFile of(HttpServletRequest request, int maxMegabytes) throws IOException {
        String contentType = Objects.toString(request.getAttribute(ContentTypeFilter.SENT_TYPE), "");
        var file = new UploadedFile(Files.createTempFile("stampede-upload", null), contentType);
        try (OutputStream out = Files.newOutputStream(file.path)) {
            long maxBytes = (long) maxMegabytes << 20;
            if (ByteStreams.limit(request.getInputStream(), maxBytes + 1).transferTo(out) > maxBytes) {
                throw ErrorCode.FILE_TOO_LARGE.exception(maxMegabytes);
            }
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
