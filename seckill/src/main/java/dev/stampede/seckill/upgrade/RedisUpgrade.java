package dev.stampede.seckill.upgrade;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Converts every sale once, before seckill says that it is ready. A sale that ended long ago may still have tickets
 * that MySQL lacks, so none is left out. If Redis or MySQL is away at the start, a job tries again.
 */
@Component
class RedisUpgrade implements InitializingBean, ApplicationRunner {
    private static final String FORMAT_KEY = "sale:{format}";
    private static final int FORMAT = 2;
    private static final int PAGE_SIZE = 500;

    private final OutageLog outages = new OutageLog(RedisUpgrade.class);
    private final StringRedisTemplate redis;
    private final SaleMapper sales;
    private final SaleConverter converter;
    private boolean done;

    RedisUpgrade(StringRedisTemplate redis, SaleMapper sales, SaleConverter converter) {
        this.redis = redis;
        this.sales = sales;
        this.converter = converter;
    }

    /** Stops the start if the format is too new, before any job or request can write. */
    @Override
    public void afterPropertiesSet() {
        try {
            var _ = readFormat();
        } catch (DataAccessException e) {
            outages.warn("The format of the sales in Redis is checked once Redis answers", e);
        }
    }

    @Override
    public void run(ApplicationArguments arguments) {
        upgradeOnce();
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void upgradeOnce() {
        try {
            if (!done && readFormat() < FORMAT) {
                convertAllSales();
                deleteOldStreams();
                redis.opsForValue().set(FORMAT_KEY, Integer.toString(FORMAT));
            }
            done = true;
        } catch (DataAccessException e) {
            outages.warn("Sales in an old format wait for their conversion", e);
        }
    }

    /** A Redis without the key holds format 1, which did not write it. */
    private int readFormat() {
        int format = Integer.parseInt(requireNonNullElse(redis.opsForValue().get(FORMAT_KEY), "1"));
        if (format > FORMAT) {
            throw new IllegalStateException("Redis holds sales in format " + format
                    + ", which a newer version of Stampede wrote. Run that version.");
        }
        return format;
    }

    private void convertAllSales() {
        List<Sale> page = sales.newest(Long.MAX_VALUE, PAGE_SIZE);
        while (!page.isEmpty()) {
            page.forEach(converter::convert);
            page = sales.newest(page.getLast().id(), PAGE_SIZE);
        }
    }

    /** The conversion has queued their tickets again, in the new streams. */
    private void deleteOldStreams() {
        for (int partition = 0; partition < Partitions.USUAL; partition++) {
            redis.unlink("orders:" + TicketStreams.hashTag(partition));
        }
    }
}
