package dev.stampede.catalog.picture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The table {@code picture_parts}. A picture is named by its content, so it never changes and is stored once. */
@Component
class Pictures {

    private static final int PART_BYTES = 256 * 1024;

    private record Part(String name, int number) {}

    /** A crowd looks at the same few pictures. */
    private final Cache<Part, byte[]> parts = Caffeine.newBuilder()
            .maximumWeight(16 << 20)
            .<Part, byte[]>weigher((_, bytes) -> bytes.length)
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    private final Cache<String, Long> sizes =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final JdbcClient jdbc;
    private final MySqlReadLimiter mysql;

    Pictures(JdbcClient jdbc, MySqlReadLimiter mysql) {
        this.jdbc = jdbc;
        this.mysql = mysql;
    }

    /** Returns its name. */
    @Transactional(rollbackFor = IOException.class)
    String store(Path file, String format) throws IOException {
        String name = MoreFiles.asByteSource(file).hash(Hashing.sha256()) + "." + format;
        try (InputStream in = Files.newInputStream(file)) {
            long count = Math.ceilDiv(Files.size(file), PART_BYTES);
            for (int part = 0; part < count; part++) {
                jdbc.sql("INSERT IGNORE INTO picture_parts VALUES (?, ?, ?)")
                        .params(name, part, in.readNBytes(PART_BYTES))
                        .update();
            }
        }
        return name;
    }

    /** 0 if there is no such picture. */
    long sizeOf(String name) {
        Long size = sizes.getIfPresent(name);
        if (size == null) {
            var query = jdbc.sql("SELECT COALESCE(SUM(LENGTH(bytes)), 0) FROM picture_parts WHERE name = ?")
                    .param(name);
            size = mysql.read(() -> query.query(Long.class).single());
            if (size > 0) {
                sizes.put(name, size);
            }
        }
        return size;
    }

    /** No connection to MySQL is held while a slow reader takes a part. */
    void copy(String name, long size, OutputStream out) throws IOException {
        for (int number = 0; number < Math.ceilDiv(size, PART_BYTES); number++) {
            out.write(parts.get(new Part(name, number), this::read));
        }
    }

    private byte[] read(Part part) {
        return mysql.read(() -> jdbc.sql("SELECT bytes FROM picture_parts WHERE name = ? AND part = ?")
                .params(part.name(), part.number())
                .query((row, _) -> row.getBytes(1))
                .single());
    }
}
