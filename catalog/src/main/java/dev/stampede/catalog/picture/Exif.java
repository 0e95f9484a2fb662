package dev.stampede.catalog.picture;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.imaging.FormatCompliance;
import org.apache.commons.imaging.bytesource.ByteSource;
import org.apache.commons.imaging.formats.tiff.TiffField;
import org.apache.commons.imaging.formats.tiff.TiffReader;
import org.apache.commons.imaging.formats.tiff.constants.TiffTagConstants;
import org.apache.commons.imaging.formats.tiff.write.TiffImageWriterLossy;
import org.apache.commons.imaging.formats.tiff.write.TiffOutputSet;

/** A camera's notes on a picture. Browsers need one of them: the orientation, which says how to turn the picture upright. */
final class Exif {

    /** The EXIF data of a cleaned picture, for each orientation but 1, which is upright. */
    private static final Map<Integer, byte[]> BY_ORIENTATION =
            IntStream.rangeClosed(2, 8).boxed().collect(Collectors.toMap(orientation -> orientation, Exif::write));

    private Exif() {}

    /** Takes a whole file that has been cleaned. Whatever its format, it has one of the seven kinds of data, or none. */
    static int orientationOf(byte[] cleanedFile) {
        return BY_ORIENTATION.entrySet().stream()
                .filter(each -> Bytes.indexOf(cleanedFile, each.getValue()) >= 0)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(1);
    }

    private static byte[] write(int orientation) {
        try {
            var fields = new TiffOutputSet();
            fields.addRootDirectory().add(TiffTagConstants.TIFF_TAG_ORIENTATION, (short) orientation);
            var out = new ByteArrayOutputStream();
            new TiffImageWriterLossy().write(out, fields);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** New EXIF data with nothing but the orientation. Empty if the picture needs no turning. */
    static Optional<byte[]> orientationOnly(byte[] exif) {
        try {
            TiffField field = new TiffReader(/* strict= */ false)
                    .readFirstDirectory(
                            ByteSource.array(exif), /* readImageData= */ false, FormatCompliance.getDefault())
                    .directories
                    .getFirst()
                    .findField(TiffTagConstants.TIFF_TAG_ORIENTATION);
            int orientation = field == null ? 1 : field.getIntValue();
            return Optional.ofNullable(BY_ORIENTATION.get(orientation));
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty(); // A browser ignores damaged EXIF data too.
        }
    }
}
