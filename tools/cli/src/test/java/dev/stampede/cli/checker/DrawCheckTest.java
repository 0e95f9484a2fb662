package dev.stampede.cli.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.targets.Draw;
import dev.stampede.cli.targets.Draw.Served;
import dev.stampede.cli.targets.Sale;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DrawCheckTest {
    private static final Sale SALE = new Sale(
            "7", "open", Instant.EPOCH, "8f44d509e0492acec4fc109a030a5c751f063fb743cc388f0ed722bacc3bc66c", "a seed");
    // As openssl ranks them under that seed.
    private static final Served FIRST = new Served("1", true);
    private static final Served SECOND = new Served("2", true);
    private static final Served THIRD = new Served("3", true);
    private static final Served LATE = new Served("9", false);

    @Test
    void rankOrderAndThenLateArrivalsHolds() {
        assertThat(problems(List.of(FIRST, SECOND), THIRD)).isEmpty();
        assertThat(problems(List.of(FIRST, SECOND, THIRD, LATE, new Served("8", false))))
                .isEmpty();
    }

    @Test
    void servingOutOfRankOrderIsCaught() {
        assertThat(problems(List.of(SECOND, FIRST), THIRD))
                .containsExactly("1 buyer(s), such as 1, were served after someone they outrank");
    }

    @Test
    void aLateArrivalServedBeforeAnEarlyOneIsCaught() {
        assertThat(problems(List.of(FIRST, LATE, SECOND))).hasSize(1);
    }

    @Test
    void passingOverABetterRankIsCaught() {
        assertThat(problems(List.of(FIRST, THIRD), SECOND))
                .containsExactly("1 buyer(s), such as 2, wait though someone they outrank was served");
    }

    @Test
    void nobodyMayWaitOnceALateArrivalWasServed() {
        assertThat(problems(List.of(FIRST, LATE), THIRD)).hasSize(1);
    }

    @Test
    void aFalseSeedIsReportedEvenWithoutALine() {
        DrawCheck check = DrawCheck.of(SALE, new Seed("another"), new Draw(List.of(), List.of()));

        assertThat(check.worthReporting()).isTrue();
        assertThat(check.describe()).isEqualTo("sale 7 draw FAILS: the seed does not match its hash");
    }

    private static List<String> problems(List<Served> served, Served... waiting) {
        var draw =
                new Draw(served, List.of(waiting).stream().map(Served::buyerId).toList());
        return DrawCheck.of(SALE, new Seed("a seed"), draw).problems();
    }
}
