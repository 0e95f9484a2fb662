package dev.stampede.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.terminal.Failure;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** The crowd that an admin asks for. The buyers arrive evenly over {@code seconds}. */
record NewCrowd(int buyers, int stock, int seconds) {
    static final int MAX_BUYERS = 50_000;
    static final int MAX_STOCK = 2000;
    static final int MAX_SECONDS = 60;

    /** The request's body, before it is checked. */
    record Body(
            @Nullable Integer buyers,
            @Nullable Integer stock,
            @Nullable Integer seconds) {}

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();

    /** Fails with what is wrong with the body, in the words that the shop's services use. */
    static NewCrowd parse(byte[] json) {
        Body body;
        try {
            body = json.length == 0 ? null : STRICT.readValue(json, Body.class);
        } catch (JacksonException e) {
            throw new Failure(explain(e));
        }
        if (body == null) {
            throw new Failure("The request needs a JSON object as its body.");
        }
        String mistakes = Stream.of(
                        mistakeIn("buyers", body.buyers(), MAX_BUYERS),
                        mistakeIn("seconds", body.seconds(), MAX_SECONDS),
                        mistakeIn("stock", body.stock(), MAX_STOCK))
                .filter(mistake -> !mistake.isEmpty())
                .collect(Collectors.joining(" "));
        Failure.when(!mistakes.isEmpty(), mistakes);
        return new NewCrowd(
                requireNonNull(body.buyers()), requireNonNull(body.stock()), requireNonNull(body.seconds()));
    }

    List<String> loadFlags() {
        return List.of(
                "--buyers=" + buyers, "--stock=" + stock, "--rate=" + Math.ceilDiv(buyers, seconds), "--pay=0.8");
    }

    /** Empty if there is none. */
    private static String mistakeIn(String field, @Nullable Integer value, int max) {
        if (value == null) {
            return field + " is required.";
        }
        if (value < 1) {
            return field + " must be greater than or equal to 1.";
        }
        return value > max ? field + " must be less than or equal to " + max + "." : "";
    }

    private static String explain(JacksonException failure) {
        String field = failure.getPath().isEmpty()
                ? null
                : failure.getPath().getFirst().getPropertyName();
        return switch (failure) {
            case UnrecognizedPropertyException unknown ->
                field + " is not a field here. These are: " + unknown.getKnownPropertyIds() + ".";
            case InputCoercionException _ -> field + " is out of range.";
            case MismatchedInputException _ ->
                field == null ? "The body must be one JSON object." : field + " must be a whole number.";
            default ->
                "The body is not valid JSON: "
                        + String.valueOf(failure.getOriginalMessage())
                                .replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
        };
    }
}
