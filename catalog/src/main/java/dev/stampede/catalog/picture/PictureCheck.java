package dev.stampede.catalog.picture;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Finds out whether a file is a real picture, by decoding it. Its name and its declared type count for nothing. */
final class PictureCheck {

    /** Not SVG, which can hold a script. */
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif");

    private static final int MAX_SIDE = 10_000;
    private static final long MAX_PIXELS = 25_000_000;

    private PictureCheck() {}

    /** Returns "png", "jpeg" or "gif". One at a time, because decoding a large JPEG takes memory outside the heap. */
    static synchronized String formatOf(Path file) throws IOException {
        try (ImageInputStream input = ImageIO.createImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            ImageReader reader = readers.hasNext() ? readers.next() : null;
            String format = reader == null ? "" : reader.getFormatName().toLowerCase(Locale.ROOT);
            if (reader == null || !FORMATS.contains(format)) {
                throw ErrorCode.NOT_A_PICTURE.exception();
            }
            try {
                reader.setInput(input, /* seekForwardOnly= */ true, /* ignoreMetadata= */ true);
                decode(reader);
            } finally {
                reader.dispose();
            }
            return format;
        }
    }

    private static void decode(ImageReader reader) {
        try {
            checkPixels(reader.getWidth(0), reader.getHeight(0));
            reader.addIIOReadWarningListener((_, warning) -> {
                if (warning.startsWith("Truncated")) { // Java only warns of a JPEG that is cut short.
                    throw ErrorCode.PICTURE_DAMAGED.exception();
                }
            });
            // All of it is decoded, but only one pixel in 1,024 is kept.
            ImageReadParam thumbnail = reader.getDefaultReadParam();
            thumbnail.setSourceSubsampling(32, 32, 0, 0);
            reader.read(0, thumbnail);
        } catch (ProblemException refusal) {
            throw refusal;
        } catch (IOException | RuntimeException e) {
            throw ErrorCode.PICTURE_DAMAGED.exception();
        }
    }

    private static void checkPixels(int width, int height) {
        if (Math.max(width, height) > MAX_SIDE || (long) width * height > MAX_PIXELS) {
            throw ErrorCode.TOO_MANY_PIXELS.exception(width, height, MAX_SIDE);
        }
    }
}
