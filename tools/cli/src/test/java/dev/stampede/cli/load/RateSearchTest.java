package dev.stampede.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class RateSearchTest {
    @Test
    void itEndsWithinATenthOfAnyCapacityFromAnyStart() {
        var random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            int capacity = random.nextInt(40, 200_000);

            assertThat(bestRate(random.nextInt(1, 200_000), capacity)).isBetween(capacity * 10 / 11, capacity);
        }
    }

    @Test
    void itStopsAtTheHighestRateAndGivesUpBelowTheLowest() {
        assertThat(bestRate(1000, Integer.MAX_VALUE)).isEqualTo(200_000);
        assertThat(bestRate(1000, 0)).isZero();
    }

    private static int bestRate(int first, int capacity) {
        var search = new RateSearch(first, 20, 200_000);
        int best = 0;
        int steps = 0;
        do {
            boolean passed = search.rate() <= capacity;
            best = passed ? search.rate() : best;
            search.record(passed);
            assertThat(++steps).isLessThan(25);
        } while (!search.isDone());
        return best;
    }
}
