package dev.stampede.catalog.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stampede.contracts.error.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Copies the chunks of a WebP that are needed to show it. A chunk is its type, its data's length, and its data, padded to an even length. */
final class WebpCleaner {

    private record Chunk(String type, int start, int end) {}

    /** "RIFF", the length of the rest of the file, and "WEBP". */
    private static final int FILE_HEADER_BYTES = 12;

    private static final int CHUNK_HEADER_BYTES = 8;

    /** Browsers do not turn a WebP by its EXIF data, so none of that is kept. */
    private static final Set<String> NEEDED = Set.of("VP8X", "VP8 ", "VP8L", "ALPH", "ICCP", "ANIM", "ANMF");

    /** The bits in the first byte of the VP8X chunk that announce EXIF and XMP. */
    private static final int METADATA_FLAGS = 0x08 | 0x04;

    private WebpCleaner() {}

    static byte[] clean(byte[] webp) {
        ByteBuffer out =
                ByteBuffer.allocate(webp.length).order(ByteOrder.LITTLE_ENDIAN).put(webp, 0, FILE_HEADER_BYTES);
        for (Chunk chunk : neededChunksOf(webp)) {
            int flagsAt = out.position() + CHUNK_HEADER_BYTES;
            out.put(webp, chunk.start(), chunk.end() - chunk.start());
            if (chunk.type().equals("VP8X") && flagsAt < out.position()) {
                out.put(flagsAt, (byte) (out.get(flagsAt) & ~METADATA_FLAGS));
            }
        }
        return Arrays.copyOf(out.putInt(4, out.position() - 8).array(), out.position());
    }

    /** Whether it is lossy, opaque and still, like a photo. */
    static boolean isPhoto(byte[] webp) {
        return neededChunksOf(webp).stream().map(Chunk::type).noneMatch(Set.of("VP8L", "ALPH", "ANMF")::contains);
    }

    private static List<Chunk> neededChunksOf(byte[] webp) {
        var chunks = new ArrayList<Chunk>();
        ByteBuffer in = ByteBuffer.wrap(webp).order(ByteOrder.LITTLE_ENDIAN);
        long fileEnd = Integer.toUnsignedLong(in.getInt(4)) + 8;
        if (fileEnd > webp.length) {
            throw ErrorCode.PICTURE_DAMAGED.exception();
        }
        for (int at = FILE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= fileEnd; ) {
            long length = Integer.toUnsignedLong(in.getInt(at + 4));
            int end = (int) Math.min(fileEnd, at + CHUNK_HEADER_BYTES + length + length % 2);
            String type = new String(webp, at, 4, US_ASCII);
            if (NEEDED.contains(type)) {
                chunks.add(new Chunk(type, at, end));
            }
            at = end;
        }
        return chunks;
    }
}
