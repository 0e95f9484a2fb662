package dev.stampede.catalog.picture;

import dev.stampede.catalog.upload.UploadedFile;
import dev.stampede.common.api.Problem;
import dev.stampede.common.catalog.Uploads;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PictureController {

    record Picture(String url) {}

    private static final String FOLDER = "/images/uploads/";

    /** Each reader holds a thread, and slow ones must leave enough for the products. */
    private final Semaphore readers = new Semaphore(150);

    private final Pictures pictures;

    PictureController(Pictures pictures) {
        this.pictures = pictures;
    }

    @Operation(
            tags = "Admin",
            summary = "Upload a picture",
            description = "A PNG, JPEG or GIF of up to 5 MB and 25 million pixels. Use its url for a product or an ad.",
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = "image/*",
                                            schema = @Schema(type = "string", format = "binary"))))
    @PostMapping(Uploads.PICTURE_PATH)
    @ResponseStatus(HttpStatus.CREATED)
    Picture uploadPicture(HttpServletRequest request) throws IOException {
        try (var file = UploadedFile.of(request, Uploads.MAX_PICTURE_MEGABYTES)) {
            return new Picture(FOLDER + pictures.store(file.path(), PictureCheck.formatOf(file.path())));
        }
    }

    @GetMapping(FOLDER + "{hash:[0-9a-f]{64}}.{format:png|jpeg|gif}")
    void showPicture(@PathVariable String hash, @PathVariable String format, HttpServletResponse response)
            throws IOException {
        String name = hash + "." + format;
        long size = pictures.sizeOf(name);
        if (size == 0) {
            throw Problem.notFound("picture", name).asException();
        }
        if (!readers.tryAcquire()) {
            throw Problem.of(503, "Too many pictures are being sent. Try again in a moment.")
                    .asException();
        }
        try {
            send(name, format, size, response);
        } finally {
            readers.release();
        }
    }

    private void send(String name, String format, long size, HttpServletResponse response) throws IOException {
        response.setContentType("image/" + format);
        response.setContentLengthLong(size);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "max-age=31536000, public, immutable");
        response.flushBuffer(); // From here on a failure breaks the connection, and no error is cached as the picture.
        pictures.copy(name, size, response.getOutputStream());
    }
}
