package dev.stampede.catalog.picture;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.chassis.UploadedFile;
import dev.stampede.contracts.catalog.Uploads;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.WebRequest;

@RestController
class PictureController {

    @Schema(name = "Picture")
    record Uploaded(String url) {}

    /** {@code products} and {@code ads} count those that show it. */
    record ListedPicture(String name, String url, int bytes, int products, int ads) {}

    /** How long browsers and proxies may show a picture that was deleted. After that they ask, and mostly get a 304. */
    private static final String CACHE_CONTROL = "max-age=600, public";

    /** Each reader holds a thread, and slow ones must leave enough for the products. */
    private final Semaphore readers = new Semaphore(150);

    private final Pictures pictures;
    private final PictureParts parts;
    private final PictureThumbnails thumbnails;
    private final PictureUses uses;

    PictureController(Pictures pictures, PictureParts parts, PictureThumbnails thumbnails, PictureUses uses) {
        this.thumbnails = thumbnails;
        this.pictures = pictures;
        this.parts = parts;
        this.uses = uses;
    }

    @Operation(
            tags = "Admin",
            summary = "Upload a picture",
            description =
                    "A PNG, JPEG, GIF or WebP of up to 5 MB and 25 million pixels. Its metadata is removed. Use its url for a product or an ad. With ?size=small or large, that url gives a smaller copy.",
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = "image/*",
                                            schema = @Schema(type = "string", format = "binary"))))
    @PostMapping(Uploads.PICTURE_PATH)
    @ResponseStatus(HttpStatus.CREATED)
    Uploaded uploadPicture(HttpServletRequest request) throws IOException {
        try (var file = UploadedFile.of(request, Uploads.MAX_PICTURE_MEGABYTES)) {
            return new Uploaded(Picture.FOLDER + pictures.store(file.path()));
        }
    }

    @Operation(tags = "Admin", summary = "Uploaded pictures, newest first")
    @GetMapping(Uploads.PICTURE_PATH)
    Page<ListedPicture> listPictures(@Valid @ParameterObject Paging paging) {
        Page<Picture> page = Page.of(pictures.list(paging), paging.size(), Picture::id);
        List<String> names = page.items().stream().map(Picture::name).toList();
        Map<String, Integer> products = uses.byProducts(names);
        Map<String, Integer> ads = uses.byAds(names);
        return page.map(picture -> new ListedPicture(
                picture.name(),
                Picture.FOLDER + picture.name(),
                picture.bytes(),
                products.getOrDefault(picture.name(), 0),
                ads.getOrDefault(picture.name(), 0)));
    }

    @Operation(
            tags = "Admin",
            summary = "Delete a picture",
            description =
                    "name is the last part of its url. Products that show it lose their picture. 409 picture_in_use if an ad shows it.")
    @DeleteMapping(Uploads.PICTURE_PATH + "/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deletePicture(@PathVariable String name) {
        if (!name.matches(Picture.NAME_PATTERN) || pictures.find(name).isEmpty()) {
            throw ErrorCode.UNKNOWN_ID.exception("picture", name);
        }
        // In this order, a crash in between leaves a picture that can be deleted again.
        uses.remove(name);
        pictures.delete(name);
    }

    @GetMapping(Picture.FOLDER + "{name:" + Picture.NAME_PATTERN + "}")
    void showPicture(
            @PathVariable String name,
            @RequestParam(required = false) @Nullable ThumbnailSize size,
            WebRequest request,
            HttpServletResponse response)
            throws IOException {
        Picture picture = pictures.findCleaned(name).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("picture", name));
        if (!readers.tryAcquire()) {
            throw ErrorCode.TOO_MANY_PICTURES_SENT.exception();
        }
        try {
            Optional<byte[]> thumbnail = size == null ? Optional.empty() : thumbnails.find(name, size);
            response.setHeader(HttpHeaders.CACHE_CONTROL, CACHE_CONTROL);
            if (!request.checkNotModified(name)) {
                if (thumbnail.isPresent()) {
                    response.setContentType(MediaType.IMAGE_JPEG_VALUE);
                    response.setContentLength(thumbnail.get().length);
                    response.getOutputStream().write(thumbnail.get());
                } else {
                    send(picture, response);
                }
            }
        } finally {
            readers.release();
        }
    }

    private void send(Picture picture, HttpServletResponse response) throws IOException {
        response.setContentType("image/" + picture.format());
        response.setContentLength(picture.bytes());
        response.flushBuffer(); // From here on a failure breaks the connection, and no error is cached as the picture.
        parts.copy(picture, response.getOutputStream());
    }
}
