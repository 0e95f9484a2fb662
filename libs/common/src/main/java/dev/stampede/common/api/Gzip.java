package dev.stampede.common.api;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** For a reply that is compressed once and sent to many. */
public final class Gzip {

    /** An Accept-Encoding that names gzip, and does not turn it off with "q=0". */
    private static final Predicate<String> ACCEPTED = Pattern.compile(
                    "(?i)(^|,)\\s*gzip\\s*(;\\s*q=(1|0\\.0*[1-9])[^,]*)?(,|$)")
            .asPredicate();

    private Gzip() {}

    public static boolean isAcceptedBy(String acceptEncoding) {
        return ACCEPTED.test(acceptEncoding);
    }

    /** {@code level} is one of {@link Deflater}'s. */
    public static byte[] compress(byte[] plain, int level) {
        var packed = new ByteArrayOutputStream();
        try (var gzip = new LevelledStream(packed, level)) {
            gzip.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** Only a subclass can set the level of compression. */
    private static final class LevelledStream extends GZIPOutputStream {
        LevelledStream(ByteArrayOutputStream packed, int level) throws IOException {
            super(packed, 16 * 1024);
            def.setLevel(level);
        }
    }
}
