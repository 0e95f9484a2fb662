package dev.stampede.catalog.picture;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Finds out whether a file is a real picture, by decoding it. Its name and its declared type count for nothing. */
final class PictureDecoder {

    /**
     * A decoded file.
     *
     * @param format "png", "jpeg", "gif" or "webp"
     * @param pixels its first frame, with at most 2,000 pixels on a side
     */
    record Decoded(String format, BufferedImage pixels) {}

    /** Not SVG, which can hold a script. */
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif", "webp");

    private static final int MAX_SIDE = 10_000;
    private static final long MAX_PIXELS = 25_000_000;
    private static final int MAX_SIDE_KEPT = 2000;

    /** The decoder holds every pixel of a WebP that is no photo in memory, at 4 bytes each. */
    private static final long MAX_WHOLE_WEBP_PIXELS = 6_000_000;

    private PictureDecoder() {}

    static Decoded decode(byte[] file) throws IOException {
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            ImageReader reader = readers.hasNext() ? readers.next() : null;
            String format = reader == null ? "" : reader.getFormatName().toLowerCase(Locale.ROOT);
            if (reader == null || !FORMATS.contains(format)) {
                throw ErrorCode.NOT_A_PICTURE.exception();
            }
            try {
                reader.setInput(input, /* seekForwardOnly= */ true, /* ignoreMetadata= */ true);
                return new Decoded(format, read(reader, format.equals("webp") && !WebpCleaner.isPhoto(file)));
            } catch (ProblemException refusal) {
                throw refusal;
            } catch (IOException | RuntimeException e) {
                throw ErrorCode.PICTURE_DAMAGED.exception();
            } finally {
                reader.dispose();
            }
        }
    }

    private static BufferedImage read(ImageReader reader, boolean isWholeWebp) throws IOException {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        if (Math.max(width, height) > MAX_SIDE || (long) width * height > MAX_PIXELS) {
            throw ErrorCode.TOO_MANY_PIXELS.exception(width, height, MAX_SIDE);
        }
        if (isWholeWebp && (long) width * height > MAX_WHOLE_WEBP_PIXELS) {
            throw ErrorCode.WEBP_TOO_LARGE.exception(MAX_WHOLE_WEBP_PIXELS);
        }
        reader.addIIOReadWarningListener((_, warning) -> {
            if (warning.startsWith("Truncated")) { // Java only warns of a JPEG that is cut short.
                throw ErrorCode.PICTURE_DAMAGED.exception();
            }
        });
        // All of it is decoded, but of a large picture only every so many pixels are kept.
        int step = Math.ceilDiv(Math.max(width, height), MAX_SIDE_KEPT);
        ImageReadParam sampling = reader.getDefaultReadParam();
        sampling.setSourceSubsampling(step, step, 0, 0);
        return reader.read(0, sampling);
    }
}
