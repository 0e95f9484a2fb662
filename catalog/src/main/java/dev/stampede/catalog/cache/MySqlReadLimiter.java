package dev.stampede.catalog.cache;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** A bulkhead against avalanche: only a few reads run in MySQL at once. The others wait, or get a 503. */
@Component
public class MySqlReadLimiter {

    private static final Duration MAX_WAIT = Duration.ofSeconds(1);

    private final Semaphore reads;

    MySqlReadLimiter(CacheSettings settings) {
        reads = new Semaphore(settings.maxMysqlReads(), true);
    }

    public <T> T read(Supplier<T> query) {
        if (!Uninterruptibles.tryAcquireUninterruptibly(reads, MAX_WAIT)) {
            throw ErrorCode.CATALOG_BUSY.exception();
        }
        try {
            return query.get();
        } finally {
            reads.release();
        }
    }
}
