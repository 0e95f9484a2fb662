package dev.stampede.catalog.ad;

import dev.stampede.catalog.cache.Cache;
import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.Caches;
import dev.stampede.catalog.cache.Edits;
import dev.stampede.catalog.cache.MySqlBound;
import dev.stampede.catalog.cache.Warmable;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Problem;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Reads and changes ads. The cache holds the coming ones too, and each read picks by the clock, so none is late. */
@Component
class Ads implements Warmable {

    private static final CacheKey KEY = new CacheKey("ads", CacheKey.ONLY);

    record Schedule(List<Ad> ads) {}

    private final AdMapper rows;
    private final Cache<Schedule> schedule;
    private final Edits edits;
    private final MySqlBound mysql;

    Ads(AdMapper rows, Caches caches, Edits edits, MySqlBound mysql) {
        this.rows = rows;
        this.edits = edits;
        this.mysql = mysql;
        schedule = caches.ofHotValue(KEY.cache(), Schedule.class, () -> new Schedule(rows.notEnded(Instant.now())));
    }

    /** At one position, or at all if it is empty. The cursor is the number of ads to skip. */
    Page<Ad> showing(String position, Paging paging) {
        long skipped = paging.afterNumber();
        List<Ad> ads = schedule.get(KEY.id()).orElseThrow().ads();
        Instant now = Instant.now();
        List<Ad> rest = ads.stream()
                .filter(ad ->
                        ad.showsAt(now) && (position.isEmpty() || ad.position().equals(position)))
                .sorted(Comparator.comparingInt(Ad::sortOrder).thenComparingLong(Ad::id))
                .skip(skipped)
                .toList();
        return Page.of(rest, paging.size(), _ -> skipped + paging.size());
    }

    Page<Ad> all(Paging paging) {
        long after = paging.afterNumber();
        return Page.of(mysql.read(() -> rows.list(after, paging.size() + 1)), paging.size(), Ad::id);
    }

    Ad create(AdFields fields) {
        fields.requireTimesThatMySqlCanStore();
        return commit(() -> {
            rows.create(fields);
            return checked(rows.justCreated());
        });
    }

    Ad edit(long id, AdFields fields) {
        fields.requireTimesThatMySqlCanStore();
        return commit(() -> {
            rows.edit(id, fields);
            return checked(
                    rows.find(id).orElseThrow(() -> Problem.notFound("ad", id).asException()));
        });
    }

    /** False if there was no such ad. */
    boolean delete(long id) {
        return commit(() -> rows.delete(id));
    }

    @Override
    public int warmUp() {
        schedule.reload(KEY.id());
        return 1;
    }

    private <T> T commit(Supplier<T> change) {
        return edits.commit(change, _ -> List.of(KEY));
    }

    /** Checks the row and not the request, because an edit may give only one of the two times. */
    private static Ad checked(Ad ad) {
        if (!ad.endsAfterItStarts()) {
            throw Problem.of(400, "endsAt must be after startsAt.").asException();
        }
        return ad;
    }
}
