package dev.stampede.catalog.picture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Bytes;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table {@code picture_parts}: the bytes of the pictures, in parts, so that sending one takes little memory. */
@Component
class PictureParts {

    private static final int PART_BYTES = 256 * 1024;

    private record Part(String name, int number) {}

    /** A crowd looks at the same few pictures. Only cleaned ones are sent, and those never change. */
    private final Cache<Part, byte[]> parts = Caffeine.newBuilder()
            .maximumWeight(8 << 20)
            .<Part, byte[]>weigher((_, bytes) -> bytes.length)
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    private final JdbcClient jdbc;
    private final MySqlReadLimiter mysql;

    PictureParts(JdbcClient jdbc, MySqlReadLimiter mysql) {
        this.jdbc = jdbc;
        this.mysql = mysql;
    }

    /** Call it in a transaction. */
    void replace(String name, byte[] file) {
        delete(name);
        for (int from = 0; from < file.length; from += PART_BYTES) {
            jdbc.sql("INSERT INTO picture_parts VALUES (?, ?, ?)")
                    .params(
                            name,
                            from / PART_BYTES,
                            Arrays.copyOfRange(file, from, Math.min(from + PART_BYTES, file.length)))
                    .update();
        }
    }

    void delete(String name) {
        jdbc.sql("DELETE FROM picture_parts WHERE name = ?").param(name).update();
    }

    byte[] readWhole(String name) {
        return Bytes.concat(jdbc.sql("SELECT bytes FROM picture_parts WHERE name = ? ORDER BY part")
                .param(name)
                .query((row, _) -> row.getBytes(1))
                .list()
                .toArray(byte[][]::new));
    }

    /** No connection to MySQL is held while a slow reader takes a part. */
    void copy(Picture picture, OutputStream out) throws IOException {
        for (int number = 0; number < Math.ceilDiv(picture.bytes(), PART_BYTES); number++) {
            out.write(parts.get(new Part(picture.name(), number), this::read));
        }
    }

    private byte[] read(Part part) {
        return mysql.read(() -> jdbc.sql("SELECT bytes FROM picture_parts WHERE name = ? AND part = ?")
                .params(part.name(), part.number())
                .query((row, _) -> row.getBytes(1))
                .single());
    }
}
