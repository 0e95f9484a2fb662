package dev.stampede.catalog.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table {@code thumbnails}. */
@Component
class PictureThumbnails {

    private record Key(String name, ThumbnailSize size) {}

    /** A file up to this size is sent as it is. */
    private static final int SMALL_ENOUGH_BYTES = 100_000;

    /** Whether a picture has a thumbnail does not change once it is cleaned, so that it has none is cached too. */
    private final Cache<Key, Optional<byte[]>> cache = Caffeine.newBuilder()
            .maximumWeight(8 << 20)
            .<Key, Optional<byte[]>>weigher(
                    (_, jpeg) -> jpeg.map(bytes -> bytes.length).orElse(200))
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    private final JdbcClient jdbc;
    private final MySqlReadLimiter mysql;

    PictureThumbnails(JdbcClient jdbc, MySqlReadLimiter mysql) {
        this.jdbc = jdbc;
        this.mysql = mysql;
    }

    /** Takes a cleaned file and its pixels. A size is left out if the file itself serves as well. */
    static Map<ThumbnailSize, byte[]> make(byte[] file, BufferedImage pixels) throws IOException {
        var thumbnails = new EnumMap<ThumbnailSize, byte[]>(ThumbnailSize.class);
        for (ThumbnailSize size : ThumbnailSize.values()) {
            if (file.length > SMALL_ENOUGH_BYTES && (size == ThumbnailSize.SMALL || !isAnimated(file))) {
                thumbnails.put(size, size.jpegOf(pixels, Exif.orientationOf(file)));
            }
        }
        thumbnails.values().removeIf(jpeg -> jpeg.length >= file.length);
        return thumbnails;
    }

    /** GIF, PNG and WebP each announce an animation near the start of the file. */
    private static boolean isAnimated(byte[] file) {
        String start = new String(file, 0, Math.min(file.length, 10_000), ISO_8859_1);
        return Stream.of("NETSCAPE2.0", "acTL", "ANIM").anyMatch(start::contains);
    }

    /** Call it in a transaction. */
    void replace(String name, Map<ThumbnailSize, byte[]> thumbnails) {
        jdbc.sql("DELETE FROM thumbnails WHERE name = ?").param(name).update();
        thumbnails.forEach((size, jpeg) -> jdbc.sql("INSERT INTO thumbnails VALUES (?, ?, ?)")
                .params(name, size.wireName(), jpeg)
                .update());
    }

    Optional<byte[]> find(String name, ThumbnailSize size) {
        return cache.get(
                new Key(name, size),
                _ -> mysql.read(() -> jdbc.sql("SELECT bytes FROM thumbnails WHERE name = ? AND size = ?")
                        .params(name, size.wireName())
                        .query((row, _) -> row.getBytes(1))
                        .optional()));
    }
}
