package dev.stampede.cli.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.crowd.GeneratorUsage.Reading;
import org.junit.jupiter.api.Test;

class GeneratorUsageTest {
    private static final Reading START = new Reading(10, 5_000_000, 1_000_000, 0);

    @Test
    void theCostIsThatOfTheWholeProcess() {
        assertThat(GeneratorUsage.between(START, new Reading(210, 14_000_000, 4_000_000, 10_000_000)))
                .isEqualTo(new GeneratorUsage(200, 45, 0.9, false));
    }

    @Test
    void itWasTheLimitIfItsOneThreadWasAlwaysBusy() {
        assertThat(GeneratorUsage.between(START, new Reading(210, 14_000_000, 10_000_000, 10_000_000))
                        .wasTheLimit())
                .isTrue();
    }
}
