package dev.stampede.catalog.picture;

import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;

/**
 * Removes a picture's metadata, such as a camera's GPS position. Only the parts of the file that are known to be needed
 * are kept. No pixel is decoded, so nothing loses quality, and memory depends on the file's size alone.
 */
final class PictureCleaner {

    private PictureCleaner() {}

    /** Takes a file that has passed {@link PictureDecoder}, and its format. */
    static byte[] clean(byte[] file, String format) {
        try {
            return switch (format) {
                case "jpeg" -> JpegCleaner.clean(file);
                case "png" -> PngCleaner.clean(file);
                case "gif" -> GifCleaner.clean(file);
                case "webp" -> WebpCleaner.clean(file);
                default -> throw new IllegalArgumentException("No picture has the format " + format);
            };
        } catch (IOException e) {
            throw ErrorCode.PICTURE_DAMAGED.exception();
        }
    }
}
