package dev.stampede.cli.demo;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.demo.Problem.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** The crowd that an admin asks for. The buyers are visitors with the page open, who arrive evenly over {@code seconds}. */
record NewCrowd(
        @Nullable Integer buyers,
        @Nullable Integer stock,
        @Nullable Integer seconds) {
    static final int MAX_BUYERS = 20_000;
    static final int MAX_STOCK = 2000;
    static final int MAX_SECONDS = 60;

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();

    /** The flags of {@code load} for a request's body. Throws a {@link Problem} if the body is wrong. */
    static List<String> loadFlagsFor(byte[] json) {
        NewCrowd crowd;
        try {
            crowd = json.length == 0 ? null : STRICT.readValue(json, NewCrowd.class);
        } catch (JacksonException e) {
            throw Problem.badRequest(causeOf(e));
        }
        if (crowd == null) {
            throw Problem.badRequest(new Cause("body_missing", "The request needs a JSON object as its body."));
        }
        var causes = new ArrayList<Cause>();
        int buyers = checked("buyers", crowd.buyers(), MAX_BUYERS, causes);
        int seconds = checked("seconds", crowd.seconds(), MAX_SECONDS, causes);
        int stock = checked("stock", crowd.stock(), MAX_STOCK, causes);
        if (!causes.isEmpty()) {
            throw Problem.badRequest(causes.toArray(Cause[]::new));
        }
        return List.of("--visitors=" + buyers, "--stock=" + stock, "--arrive-over=" + seconds);
    }

    private static int checked(String field, @Nullable Integer value, int max, List<Cause> causes) {
        if (value == null) {
            causes.add(Cause.in(field, "required", "is required.", Map.of()));
        } else if (value < 1) {
            causes.add(Cause.in(field, "too_small", "must be greater than or equal to 1.", Map.of("min", 1)));
        } else if (value > max) {
            causes.add(Cause.in(field, "too_big", "must be less than or equal to " + max + ".", Map.of("max", max)));
        }
        return requireNonNullElse(value, 0);
    }

    private static Cause causeOf(JacksonException failure) {
        String field = failure.getPath().isEmpty()
                ? null
                : failure.getPath().getFirst().getPropertyName();
        String known = "buyers, seconds, stock";
        return switch (failure) {
            case UnrecognizedPropertyException _
            when field != null ->
                Cause.in(
                        field,
                        "unknown_field",
                        "is not a field here. These are: " + known + ".",
                        Map.of("known", known));
            case InputCoercionException _
            when field != null -> Cause.in(field, "out_of_range", "is out of range.", Map.of());
            case MismatchedInputException _
            when field != null -> Cause.in(field, "not_a_whole_number", "must be a whole number.", Map.of());
            case MismatchedInputException _ -> new Cause("body_not_an_object", "The body must be one JSON object.");
            default -> {
                String cause = String.valueOf(failure.getOriginalMessage())
                        .replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
                yield new Cause(null, "body_not_json", Map.of("cause", cause), "The body is not valid JSON: " + cause);
            }
        };
    }
}
