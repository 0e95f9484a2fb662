package dev.stampede.catalog.picture;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import dev.stampede.catalog.cache.CacheInvalidator;
import dev.stampede.catalog.cache.CacheSource;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.cache.TwoLevelCache;
import dev.stampede.chassis.Paging;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Stores, finds and deletes pictures. Whatever holds a whole file in memory is synchronized, so there is one at a time. */
@Component
class Pictures {

    /** A cache's id is a number. So many hex digits of a name fit into one, and are enough to tell pictures apart. */
    private static final int ID_DIGITS = 15;

    private static final String SELECT = "SELECT id, name, bytes, cleaned FROM pictures";

    private final OutageLog outages = new OutageLog(Pictures.class);
    private final CacheSource<Picture> byName =
            new CacheSource<>("picture", Picture.class, /* hot= */ false, _ -> true, this::read);
    private final JdbcClient jdbc;
    private final PictureParts parts;
    private final PictureThumbnails thumbnails;
    private final TwoLevelCache cache;
    private final CacheInvalidator invalidator;
    private final MySqlReadLimiter mysql;

    Pictures(
            JdbcClient jdbc,
            PictureParts parts,
            PictureThumbnails thumbnails,
            TwoLevelCache cache,
            CacheInvalidator invalidator,
            MySqlReadLimiter mysql) {
        this.jdbc = jdbc;
        this.parts = parts;
        this.thumbnails = thumbnails;
        this.cache = cache;
        this.invalidator = invalidator;
        this.mysql = mysql;
    }

    /** Returns its name. A picture is named by its content, so it is stored once. */
    synchronized String store(Path upload) throws IOException {
        byte[] original = Files.readAllBytes(upload);
        PictureDecoder.Decoded decoded = PictureDecoder.decode(original);
        byte[] file = PictureCleaner.clean(original, decoded.format());
        Map<ThumbnailSize, byte[]> smaller = PictureThumbnails.make(file, decoded.pixels());
        String name = Hashing.sha256().hashBytes(file) + "." + decoded.format();
        commit(name, () -> {
            int inserted = jdbc.sql("INSERT IGNORE INTO pictures (name, bytes, cleaned) VALUES (?, ?, TRUE)")
                    .params(name, file.length)
                    .update();
            if (inserted == 1) {
                thumbnails.replace(name, smaller);
                parts.replace(name, file);
            }
        });
        return name;
    }

    /** A picture that may be sent. One that {@link #cleanOldPictures} has not reached yet is cleaned now. */
    Optional<Picture> findCleaned(String name) {
        Optional<Picture> found = cache.getAll(byName, List.of(cacheId(name))).stream()
                .filter(picture -> picture.name().equals(name))
                .findFirst();
        return found.isEmpty() || found.get().cleaned() ? found : clean(name);
    }

    /** Newest first, and one more than a page. */
    List<Picture> list(Paging paging) {
        long before = paging.beforeNumber();
        return mysql.read(() -> jdbc.sql(SELECT + " WHERE id < ? ORDER BY id DESC LIMIT ?")
                .params(before, paging.size() + 1)
                .query(Picture.class)
                .list());
    }

    Optional<Picture> find(String name) {
        return jdbc.sql(SELECT + " WHERE name = ?")
                .param(name)
                .query(Picture.class)
                .optional();
    }

    void delete(String name) {
        commit(name, () -> {
            jdbc.sql("DELETE FROM pictures WHERE name = ?").param(name).update();
            parts.delete(name);
            thumbnails.replace(name, Map.of());
        });
    }

    /** Removes the metadata of the pictures that earlier releases stored, and makes their thumbnails. They keep their names. */
    @Scheduled(fixedDelay = 10, timeUnit = TimeUnit.MINUTES)
    void cleanOldPictures() {
        List<String> names = jdbc.sql("SELECT name FROM pictures WHERE cleaned = FALSE")
                .query((row, _) -> row.getString(1))
                .list();
        for (String name : names) {
            try {
                var _ = clean(name);
            } catch (ProblemException damaged) {
                outages.warn("The picture " + name + " cannot be cleaned, and is not shown", damaged);
            }
        }
    }

    /** The row's lock keeps another instance from cleaning or deleting it at the same time. */
    private synchronized Optional<Picture> clean(String name) {
        commit(
                name,
                () -> jdbc.sql(SELECT + " WHERE name = ? AND NOT cleaned FOR UPDATE")
                        .param(name)
                        .query(Picture.class)
                        .optional()
                        .ifPresent(picture -> {
                            byte[] file = PictureCleaner.clean(parts.readWhole(name), picture.format());
                            thumbnails.replace(name, thumbnailsOfStored(file));
                            parts.replace(name, file);
                            jdbc.sql("UPDATE pictures SET bytes = ?, cleaned = TRUE WHERE name = ?")
                                    .params(file.length, name)
                                    .update();
                        }));
        return find(name);
    }

    /** A picture that an earlier release accepted is shown even if it cannot be decoded now. */
    private Map<ThumbnailSize, byte[]> thumbnailsOfStored(byte[] file) {
        try {
            return PictureThumbnails.make(file, PictureDecoder.decode(file).pixels());
        } catch (IOException | ProblemException e) {
            outages.warn("A stored picture gets no thumbnails", e);
            return Map.of();
        }
    }

    private void commit(String name, Runnable change) {
        var _ = invalidator.commit(
                () -> {
                    change.run();
                    return name;
                },
                _ -> List.of(byName.key(cacheId(name))));
    }

    private static long cacheId(String name) {
        return Long.parseLong(name.substring(0, ID_DIGITS), 16);
    }

    private Optional<Picture> read(long cacheId) {
        String start = Strings.padStart(Long.toHexString(cacheId), ID_DIGITS, '0');
        return jdbc.sql(SELECT + " WHERE name LIKE ? LIMIT 1")
                .param(start + "%")
                .query(Picture.class)
                .optional();
    }
}
