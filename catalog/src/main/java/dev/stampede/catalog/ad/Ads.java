package dev.stampede.catalog.ad;

import dev.stampede.catalog.cache.CacheInvalidator;
import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.CacheSource;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.cache.TwoLevelCache;
import dev.stampede.chassis.Creations;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Reads and changes ads. Future ads are cached too and each read filters by the time, so an ad starts on time. */
@Component
public class Ads {

    record Schedule(List<Ad> ads) {}

    private final AdMapper rows;
    private final CacheSource<Schedule> schedule;
    private final TwoLevelCache cache;
    private final CacheInvalidator invalidator;
    private final MySqlReadLimiter mysql;
    private final Creations creations;

    Ads(AdMapper rows, TwoLevelCache cache, CacheInvalidator invalidator, MySqlReadLimiter mysql, Creations creations) {
        this.creations = creations;
        this.rows = rows;
        this.cache = cache;
        this.invalidator = invalidator;
        this.mysql = mysql;
        schedule = CacheSource.hotValue("ads", Schedule.class, () -> new Schedule(rows.notEnded(Instant.now())));
    }

    /** The ads at one position, or at every position if it is empty. The cursor is the number of ads to skip. */
    Page<Ad> showing(String position, Paging paging) {
        long skipped = paging.afterNumber();
        List<Ad> ads = cache.get(schedule).ads();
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

    Ad create(AdFields fields, Creations.Request request) {
        fields.requireTimesThatMySqlCanStore();
        return commit(() -> checked(creations.once(request, () -> {
            rows.insert(fields.toNewAd());
            return rows.lastInserted().id();
        })));
    }

    Ad edit(long id, AdFields fields) {
        fields.requireTimesThatMySqlCanStore();
        return commit(() -> {
            rows.edit(id, fields);
            return checked(id);
        });
    }

    /** False if there was no such ad. */
    boolean delete(long id) {
        return commit(() -> rows.deleteById(id) > 0);
    }

    /** Returns how many entries it loaded. */
    public int warmUp() {
        cache.reload(schedule, CacheKey.SINGLE);
        return 1;
    }

    private <T> T commit(Supplier<T> change) {
        return invalidator.commit(change, _ -> List.of(schedule.key(CacheKey.SINGLE)));
    }

    /** Checks the row and not the request, because an edit may give only one of the two times. */
    private Ad checked(long id) {
        Ad ad = Optional.ofNullable(rows.selectById(id)).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("ad", id));
        if (!ad.endsAfterItStarts()) {
            throw ErrorCode.NOT_AFTER.exception("endsAt", "startsAt");
        }
        return ad;
    }
}
