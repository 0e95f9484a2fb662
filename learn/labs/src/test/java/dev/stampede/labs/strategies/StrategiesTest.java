package dev.stampede.labs.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StrategiesTest {

    @Test
    void aWayThatTakesNoStockIsNotExact() {
        var crowd = new Crowd(3000, 2000);

        assertThat(Strategies.isExact(crowd.sendAgainst("none", id -> id < 2000, () -> 0)))
                .isFalse();
        assertThat(Strategies.isExact(crowd.sendAgainst("all", id -> id < 2000, () -> 2000)))
                .isTrue();
    }
}
