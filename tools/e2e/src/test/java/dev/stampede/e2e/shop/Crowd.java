package dev.stampede.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** Many callers at once. */
public final class Crowd {

    private static final int AT_ONCE = 64;

    private Crowd() {}

    public static <T> List<Answer> all(List<T> callers, Function<T, Answer> call) {
        return callers.stream().gather(Gatherers.mapConcurrent(AT_ONCE, call)).toList();
    }

    /** Has everybody buy, and runs {@code meanwhile} when so many have been accepted and the others are in flight. */
    public static List<Answer> buying(Sale sale, List<Client> buyers, int afterAccepted, Runnable meanwhile) {
        var accepted = new AtomicInteger();
        var answers = all(buyers, buyer -> {
            Answer answer = sale.buy(buyer);
            if (answer.accepted() && accepted.incrementAndGet() == afterAccepted) {
                meanwhile.run();
            }
            return answer;
        });
        assertThat(accepted.get()).isGreaterThanOrEqualTo(afterAccepted);
        return answers;
    }

    /** How many got each answer: "accepted", or the code of a refusal. */
    public static Map<String, Long> tally(List<Answer> answers) {
        return answers.stream()
                .collect(Collectors.groupingBy(
                        answer -> answer.accepted() ? "accepted" : answer.text("code"), Collectors.counting()));
    }
}
