package dev.stampede.gateway.activity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.contracts.catalog.ActiveAccounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ActivityTest {

    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long NOON = 100 * DAY + DAY / 2;

    private final List<ActiveAccounts> reports = new ArrayList<>();
    private boolean catalogIsDown;
    private final Activity activity = new Activity(report -> {
        if (catalogIsDown) {
            throw new IllegalStateException("down");
        }
        reports.add(report);
    });

    @Test
    void anAccountIsReportedOnceADay() {
        assertThat(activity.note(7, NOON)).isEqualTo(101 * DAY);
        activity.note(8, NOON);
        activity.note(7, NOON);
        activity.report();
        activity.note(7, NOON + 1);
        activity.note(7, 101 * DAY);
        activity.report();

        assertThat(reports)
                .containsExactly(new ActiveAccounts(100, List.of(7L, 8L)), new ActiveAccounts(101, List.of(7L)));
    }

    @Test
    void aReportThatFailedIsSentAgain() {
        activity.note(7, NOON);
        catalogIsDown = true;
        assertThatThrownBy(activity::report).hasMessage("down");
        catalogIsDown = false;
        activity.report();

        assertThat(reports).containsExactly(new ActiveAccounts(100, List.of(7L)));
    }

    @Test
    void aFullQueueAsksTheCallerToComeAgainSoon() {
        LongStream.rangeClosed(1, Activity.MAX_WAITING).forEach(id -> activity.note(id, NOON));

        assertThat(activity.note(Activity.MAX_WAITING + 1, NOON)).isBetween(NOON, NOON + 60_000);
        activity.report();
        assertThat(reports.stream().map(report -> report.accountIds().size()))
                .hasSize(Activity.MAX_WAITING / ActiveAccounts.MAX_ACCOUNTS)
                .containsOnly(ActiveAccounts.MAX_ACCOUNTS);
    }

    @Test
    void anIdBeyondTheBitmapIsLeftOut() {
        activity.note((1L << 32) + 7, NOON);
        activity.report();

        assertThat(reports).isEmpty();
    }
}
