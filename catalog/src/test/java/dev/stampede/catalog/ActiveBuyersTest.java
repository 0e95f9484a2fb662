package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.contracts.catalog.ActiveAccounts;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActiveBuyersTest extends TwoInstances {

    @Test
    void eachAccountCountsOnceADay() {
        LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(2);
        A.call("POST", "/internal/active-accounts", new ActiveAccounts(day.toEpochDay(), List.of(1L, 2L, 900L)))
                .expect(204);
        B.call(
                        "POST",
                        "/internal/active-accounts",
                        new ActiveAccounts(day.toEpochDay(), List.of(2L, 3L, 4_000_000_000L)))
                .expect(204);

        var days = A.call("GET", "/api/admin/catalog/active-buyers?days=5", "").expect(200);

        assertThat(days.each("buyers")).containsExactlyInAnyOrder("4", "0", "0", "0", "0");
        assertThat(days.each("day").get(days.each("buyers").indexOf("4"))).isEqualTo(day.toString());
        assertThat(redis().ttl(RedisKeys.activeBuyers(day))).isPositive();
        assertThat(redis().strlen(RedisKeys.activeBuyers(day))).isLessThan(200);
    }
}
