package dev.stampede.common.api;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Turns a parsing error into a 400 whose detail names the request's field, and no Java class. */
public final class BadInput {

    private BadInput() {}

    public static Problem of(JacksonException failure) {
        String field = failure.getPath().stream()
                .map(step -> requireNonNullElse(step.getPropertyName(), "[" + step.getIndex() + "]"))
                .collect(Collectors.joining("."));
        return switch (failure) {
            case UnrecognizedPropertyException unknown ->
                Problem.of(400, field + " is not a field here. These are: " + unknown.getKnownPropertyIds() + ".");
            case InputCoercionException _ -> Problem.of(400, field + " is out of range.");
            case MismatchedInputException _
            when field.isEmpty() -> Problem.of(400, "The body must be one JSON object.");
            case InvalidFormatException text
            when text.getTargetType() == String.class ->
                Problem.of(400, field + " must be valid Unicode, but it has half of a surrogate pair.");
            case MismatchedInputException mismatch -> wrongType(field, mismatch.getTargetType());
            default ->
                Problem.of(
                        400,
                        "The body is not valid JSON: "
                                + String.valueOf(failure.getOriginalMessage())
                                        .replaceFirst(" \\((start marker|for \\w+ starting) at .*", ""));
        };
    }

    public static Problem wrongType(String field, @Nullable Class<?> wanted) {
        return Problem.of(400, field + " must be " + describe(requireNonNullElse(wanted, Object.class)) + ".");
    }

    private static String describe(Class<?> wanted) {
        if (wanted.isEnum()) {
            return "one of " + Arrays.toString(wanted.getEnumConstants()).toLowerCase(Locale.ROOT);
        }
        return switch (ClassUtils.resolvePrimitiveIfNecessary(wanted).getSimpleName()) {
            case "Integer", "Long" -> "a whole number";
            case "Double" -> "a number";
            case "Boolean" -> "true or false";
            case "String" -> "text";
            case "Instant" -> "a time with its offset, such as 2030-01-31T20:00:00+08:00";
            default -> "of another type";
        };
    }
}
