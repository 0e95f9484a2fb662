package dev.stampede.catalog.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Shorts;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import org.apache.commons.imaging.formats.tiff.constants.TiffTagConstants;
import org.apache.commons.imaging.formats.tiff.write.TiffImageWriterLossy;
import org.apache.commons.imaging.formats.tiff.write.TiffOutputSet;

/** Makes pictures with metadata in every place where a file can have it. Each piece contains {@link #SECRET}. */
public final class TestPictures {

    public static final String SECRET = "At my home";

    /** The EXIF orientation of a photo that was taken with the phone upright. */
    static final short TURN_RIGHT = 6;

    static final byte[] COLOUR_PROFILE =
            ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();

    private TestPictures() {}

    /** A progressive one, so it has several scans. */
    public static byte[] jpeg() throws IOException {
        byte[] plain = write("jpeg", 1);
        int endOfJfif = 20;
        int endOfScans = plain.length - 2;
        byte[] thumbnail = Arrays.copyOf(bytes(SECRET), 12);
        return Bytes.concat(
                Arrays.copyOf(plain, 2),
                segment(0xE0, Arrays.copyOfRange(plain, 6, endOfJfif - 2), new byte[] {2, 2}, thumbnail),
                segment(0xE0, bytes("JFXX\0" + SECRET)),
                segment(0xE1, bytes("Exif\0\0"), exif()),
                segment(0xE1, bytes("http://ns.adobe.com/xap/1.0/\0" + SECRET)),
                segment(0xE2, bytes("ICC_PROFILE\0\1\1"), COLOUR_PROFILE),
                segment(0xE2, bytes("MPF\0" + SECRET)),
                segment(0xED, bytes("Photoshop 3.0\0" + SECRET)),
                segment(0xFE, bytes(SECRET)),
                Arrays.copyOfRange(plain, endOfJfif, endOfScans),
                segment(0xFE, bytes(SECRET)),
                Arrays.copyOfRange(plain, endOfScans, plain.length),
                bytes(SECRET));
    }

    /** A lossless one in one colour, whose pixels take no bits at all. */
    public static byte[] webp(int width, int height) {
        var bits = new BitSet();
        int at = 0;
        // Pairs of a value and its bits: the signature, the size, and seven flags that are off.
        var fields = new ArrayList<>(List.of(0x2F, 8, width - 1, 14, height - 1, 14, 0, 7));
        // The codes for green, red, blue, alpha and distance have one symbol each.
        List.of(0, 255, 0, 255, 0).forEach(symbol -> fields.addAll(List.of(0b101, 3, symbol, 8)));
        for (int i = 0; i < fields.size(); i += 2) {
            for (int bit = 0; bit < fields.get(i + 1); bit++) {
                bits.set(at++, (fields.get(i) >> bit & 1) == 1);
            }
        }
        byte[] header = Bytes.concat(littleEndian(0x0C, 4), littleEndian(width - 1, 3), littleEndian(height - 1, 3));
        return riffChunk(
                "RIFF",
                Bytes.concat(
                        bytes("WEBP"),
                        riffChunk("VP8X", header),
                        riffChunk("VP8L", Arrays.copyOf(bits.toByteArray(), 32)),
                        riffChunk("EXIF", bytes(SECRET)),
                        riffChunk("XMP ", bytes(SECRET))));
    }

    private static byte[] riffChunk(String type, byte[] data) {
        return Bytes.concat(bytes(type), littleEndian(data.length, 4), data, new byte[data.length % 2]);
    }

    private static byte[] littleEndian(int value, int length) {
        return Arrays.copyOf(Ints.toByteArray(Integer.reverseBytes(value)), length);
    }

    /** Gives a JPEG that has no EXIF data some, which says to turn it right. */
    public static byte[] turnedRight(byte[] jpeg) throws IOException {
        int endOfJfif = 20;
        return Bytes.concat(
                Arrays.copyOf(jpeg, endOfJfif),
                segment(0xE1, bytes("Exif\0\0"), exif()),
                Arrays.copyOfRange(jpeg, endOfJfif, jpeg.length));
    }

    static byte[] png() throws IOException {
        byte[] plain = write("png", 1);
        int endOfHeader = 33;
        int endOfData = plain.length - 12;
        return Bytes.concat(
                Arrays.copyOf(plain, endOfHeader),
                chunk("gAMA", Ints.toByteArray(100_000)),
                chunk("eXIf", exif()),
                chunk("tEXt", bytes("Comment\0" + SECRET)),
                Arrays.copyOfRange(plain, endOfHeader, endOfData),
                chunk("iTXt", bytes("XML:com.adobe.xmp\0\0\0\0\0" + SECRET)),
                chunk("prVt", bytes(SECRET)),
                Arrays.copyOfRange(plain, endOfData, plain.length),
                bytes(SECRET));
    }

    /** Three frames that loop. With {@code secrets} false, it is what cleaning should leave. */
    static byte[] gif(boolean secrets) throws IOException {
        byte[] plain = write("gif", 3);
        String secretData = (char) SECRET.length() + SECRET + "\0";
        return Bytes.concat(
                Arrays.copyOf(plain, plain.length - 1),
                bytes(secrets ? "!\u00FE" + secretData + "!\u00FF\13XMP DataXMP" + secretData : ""),
                bytes("!\u00FF\13NETSCAPE2.0\3\1\0\0\0;"),
                bytes(secrets ? SECRET : ""));
    }

    private static byte[] exif() throws IOException {
        var fields = new TiffOutputSet();
        fields.getOrCreateRootDirectory().add(TiffTagConstants.TIFF_TAG_ORIENTATION, TURN_RIGHT);
        fields.getOrCreateRootDirectory().add(TiffTagConstants.TIFF_TAG_IMAGE_DESCRIPTION, SECRET);
        fields.setGpsInDegrees(121.47, 31.23);
        var out = new ByteArrayOutputStream();
        new TiffImageWriterLossy().write(out, fields);
        return out.toByteArray();
    }

    private static byte[] write(String format, int frames) throws IOException {
        var file = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
        try (var out = ImageIO.createImageOutputStream(file)) {
            writer.setOutput(out);
            if (frames == 1) {
                writer.write(null, noise(0), settings);
            } else {
                writer.prepareWriteSequence(null);
                for (int frame = 0; frame < frames; frame++) {
                    writer.writeToSequence(noise(frame), settings);
                }
                writer.endWriteSequence();
            }
        }
        return file.toByteArray();
    }

    private static IIOImage noise(int seed) {
        var image = new BufferedImage(60, 40, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 60, 40, new Random(seed).ints(60 * 40).toArray(), 0, 60);
        return new IIOImage(image, null, null);
    }

    private static byte[] segment(int marker, byte[]... pieces) {
        byte[] data = Bytes.concat(pieces);
        return Bytes.concat(
                new byte[] {(byte) 0xFF, (byte) marker}, Shorts.toByteArray((short) (data.length + 2)), data);
    }

    private static byte[] chunk(String type, byte[] data) {
        byte[] checked = Bytes.concat(bytes(type), data);
        return Bytes.concat(
                Ints.toByteArray(data.length),
                checked,
                Ints.toByteArray(Hashing.crc32().hashBytes(checked).asInt()));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
