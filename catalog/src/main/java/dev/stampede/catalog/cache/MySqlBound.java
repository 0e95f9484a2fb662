package dev.stampede.catalog.cache;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.api.Problem;
import dev.stampede.common.api.ProblemException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Avalanche: however many entries are missing at once, only so many reads reach MySQL. The rest wait, or get a 503. */
@Component
public class MySqlBound {

    private static final Duration MAX_WAIT = Duration.ofSeconds(1);

    private final Semaphore reads;

    MySqlBound(CacheSettings settings) {
        reads = new Semaphore(settings.maxMysqlReads(), true);
    }

    public <T> T read(Supplier<T> query) {
        if (!Uninterruptibles.tryAcquireUninterruptibly(reads, MAX_WAIT)) {
            throw busy();
        }
        try {
            return query.get();
        } finally {
            reads.release();
        }
    }

    static ProblemException busy() {
        return Problem.of(503, "The catalog's database is busy or away. Try again in a moment.")
                .asException();
    }
}
