package dev.stampede.catalog.search;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Searches the index, after it has read what changed in MySQL. So an edit through any instance is found at once. */
@Component
public class ProductSearch {
    /** After a large import, searches use the older index until the new one is ready. */
    private static final Duration MAX_WAIT = Duration.ofMillis(1500);

    private static final SearchMapper.Progress NOTHING = new SearchMapper.Progress(0, -1);

    private final OutageLog outages = new OutageLog(ProductSearch.class);
    private final SearchMapper rows;
    private final SearchIndex index;
    private final MySqlReadLimiter mysql;

    private volatile SearchMapper.Progress indexed = NOTHING;
    private CompletableFuture<Void> update = CompletableFuture.completedFuture(null);
    private long waitUntilNanos;

    ProductSearch(SearchMapper rows, SearchIndex index, MySqlReadLimiter mysql) {
        this.rows = rows;
        this.index = index;
        this.mysql = mysql;
    }

    /** Rising ids of up to {@code count} products. Without {@code variantOf}, a variant counts as its parent. */
    public List<Long> onSale(SearchWords words, @Nullable Long variantOf, long after, int count) {
        catchUp();
        String idField = variantOf == null ? SearchIndex.LISTED_AS : SearchIndex.ID;
        return index.find(words, SearchIndex.onSale(variantOf), idField, false, after, count);
    }

    public List<Long> all(SearchWords words, boolean newestFirst, long cursor, int count) {
        catchUp();
        return index.find(words, List.of(), SearchIndex.ID, newestFirst, cursor, count);
    }

    /** Call it after a large change, so that the first search need not start the update. */
    @EventListener(ApplicationReadyEvent.class)
    public void updateInBackground() {
        var _ = startUpdate();
    }

    private void catchUp() {
        SearchMapper.Progress wanted = mysql.read(rows::progress);
        try {
            // An update that is already running may have begun before the change.
            while (indexed.version() < wanted.version()
                    || indexed.lastIdOfVersionZero() < wanted.lastIdOfVersionZero()) {
                Uninterruptibles.getUninterruptibly(startUpdate(), timeLeftToWait());
            }
        } catch (TimeoutException | ExecutionException e) {
            outages.warn("The search index is behind", e);
            if (indexed.equals(NOTHING)) {
                throw ErrorCode.SEARCH_NOT_READY.exception();
            }
        }
    }

    /** One update runs at a time. */
    private synchronized CompletableFuture<Void> startUpdate() {
        if (update.isDone()) {
            waitUntilNanos = System.nanoTime() + MAX_WAIT.toNanos();
            update = CompletableFuture.runAsync(
                    this::readChanges, task -> Thread.ofPlatform().daemon().start(task));
        }
        return update;
    }

    private synchronized Duration timeLeftToWait() {
        return Duration.ofNanos(waitUntilNanos - System.nanoTime());
    }

    private void readChanges() {
        SearchMapper.Progress newest = rows.progress();
        try {
            putRowsAfter(0, indexed.lastIdOfVersionZero(), 0);
            putRowsAfter(indexed.version(), Long.MAX_VALUE, Long.MAX_VALUE);
            index.refresh();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        indexed = new SearchMapper.Progress(
                newest.version(), Math.max(newest.lastIdOfVersionZero(), indexed.lastIdOfVersionZero()));
    }

    private void putRowsAfter(long version, long id, long lastVersion) throws IOException {
        List<SearchMapper.Row> page = rows.after(version, id, lastVersion);
        while (!page.isEmpty()) {
            for (SearchMapper.Row row : page) {
                index.put(row);
            }
            page = rows.after(page.getLast().searchVersion(), page.getLast().id(), lastVersion);
        }
    }
}
