package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.warmup.WarmUpSales;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WarmUpSalesTest {

    @Test
    void anInstanceDeletesTheEndedSalesOfOneThatWasKilled() {
        var killed = new WarmUpSales(SaleInRedis.REDIS, SaleInRedis.REBUILDS, SaleInRedis.LIVE);
        long ended = killed.open(1, Duration.ZERO);
        long open = killed.open(1, Duration.ofHours(1));
        SaleInRedis.REDIS.opsForHash().put(new SaleKeys(ended).buyers(), "1", "1 1 key");

        new WarmUpSales(SaleInRedis.REDIS, SaleInRedis.REBUILDS, SaleInRedis.LIVE).deleteEnded();

        assertThat(SaleInRedis.REDIS.keys("*" + ended + "*")).isEmpty();
        assertThat(SaleInRedis.LIVE.find(open)).isPresent();
    }
}
