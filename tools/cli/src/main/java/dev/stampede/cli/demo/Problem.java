package dev.stampede.cli.demo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A refusal, which is sent as an RFC 9457 body with the same fields and codes as those of the shop's services. */
final class Problem extends RuntimeException {
    /** One cause, from which the page makes its own sentence. {@code sentence} is the English one. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Cause(
            @Nullable String field,
            String code,
            Map<String, ?> args,
            @JsonIgnore String sentence) {
        Cause(String code, String sentence) {
            this(null, code, Map.of(), sentence);
        }

        static Cause in(String field, String code, String whatIsWrong, Map<String, ?> args) {
            return new Cause(field, code, args, field + " " + whatIsWrong);
        }
    }

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Body(int status, String title, String code, String detail, List<Cause> errors) {}

    final transient Body body;

    Problem(int status, String title, String code, Cause... causes) {
        String detail = Stream.of(causes).map(Cause::sentence).collect(joining(" "));
        body = new Body(status, title, code, detail, List.of(causes));
    }

    /** For a mistake that the page cannot make. */
    Problem(int status, String title, String code, String detail) {
        body = new Body(status, title, code, detail, List.of());
    }

    static Problem badRequest(Cause... causes) {
        return new Problem(400, "Bad Request", "invalid_request", causes);
    }
}
