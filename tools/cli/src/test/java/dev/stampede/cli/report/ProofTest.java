package dev.stampede.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.soak.check.Breach;
import dev.stampede.cli.soak.check.Promise;
import dev.stampede.cli.soak.fault.InjectedFault;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HistoryReportTest {
    @Test
    void aBreachIsShownWithTheFaultsAndItsOwnBuyersRequests() {
        var report = new HistoryReport(
                List.of(new InjectedFault(1000, 3500, "kill", "redis is killed")),
                List.of(won("7", "a"), won("8", "b")));

        String text = report.of(List.of(new Breach(Promise.ACCEPTED_IS_KEPT, "a has no order", List.of("7"))));

        assertThat(text)
                .containsSubsequence(
                        "2500 ms  FAULT redis is killed",
                        "BREACH of \"A 202 is kept\": a has no order",
                        "buyer 7: BUY sale 1 key k1 quantity 1 -> 202 {a=reserved}")
                .doesNotContain("buyer 8");
    }

    private static Exchange won(String buyerId, String ticketId) {
        var request = new Request(buyerId, Action.BUY, "1", "", "k1", 1);
        return new Exchange(request, 900, 950, new Answer(202, "", "", false, Map.of(ticketId, "reserved")));
    }
}
