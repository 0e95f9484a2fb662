package dev.stampede.cli.checker;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stampede.cli.history.Exchange;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One case in which a promise was not kept.
 *
 * @param proof picks the requests that show it from the history
 */
public record Breach(
        Promise promise, String what, @JsonIgnore Predicate<Exchange> proof) {

    /** One that these requests show. */
    Breach(Promise promise, String what, List<Exchange> exchanges) {
        this(promise, what, exchanges::contains);
    }

    /** One that is shown by the requests about these tickets or orders, if any. */
    public Breach(Promise promise, String what, String... ids) {
        this(promise, what, exchange -> Stream.of(ids).anyMatch(exchange::isAbout));
    }

    @Override
    public String toString() {
        return what;
    }
}
