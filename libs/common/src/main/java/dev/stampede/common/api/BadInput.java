package dev.stampede.common.api;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Enums;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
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

/** Turns a parsing or validation error into an error that names the request's field, and no Java class. */
public final class BadInput {

    private BadInput() {}

    public static Problem of(JacksonException failure) {
        String field = failure.getPath().stream()
                .map(step -> requireNonNullElse(step.getPropertyName(), "[" + step.getIndex() + "]"))
                .collect(Collectors.joining("."));
        return switch (failure) {
            case UnrecognizedPropertyException unknown ->
                ErrorCode.UNKNOWN_FIELD.problem(field, unknown.getKnownPropertyIds());
            case InputCoercionException _ -> ErrorCode.OUT_OF_RANGE.problem(field);
            case MismatchedInputException _ when field.isEmpty() -> ErrorCode.BODY_NOT_AN_OBJECT.problem();
            case InvalidFormatException text
            when text.getTargetType() == String.class -> ErrorCode.BROKEN_UNICODE.problem(field);
            case MismatchedInputException mismatch -> Problem.of(wrongType(field, mismatch.getTargetType()));
            default ->
                ErrorCode.BODY_NOT_JSON.problem(String.valueOf(failure.getOriginalMessage())
                        .replaceFirst(" \\((start marker|for \\w+ starting) at .*", ""));
        };
    }

    public static ApiError wrongType(String field, @Nullable Class<?> wanted) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(requireNonNullElse(wanted, Object.class));
        if (type.isEnum()) {
            return ErrorCode.NOT_A_CHOICE.with(
                    field, Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT));
        }
        ErrorCode code = switch (type.getSimpleName()) {
            case "Integer", "Long" -> ErrorCode.NOT_A_WHOLE_NUMBER;
            case "Double" -> ErrorCode.NOT_A_NUMBER;
            case "Boolean" -> ErrorCode.NOT_A_BOOLEAN;
            case "String" -> ErrorCode.NOT_TEXT;
            case "Instant" -> ErrorCode.NOT_A_TIME;
            default -> ErrorCode.WRONG_TYPE;
        };
        return code.with(field);
    }

    /** For a constraint that is not named here, give the name of an error code as its {@code message}. */
    public static ApiError violated(String field, ConstraintViolation<?> violation) {
        return switch (violation.getConstraintDescriptor().getAnnotation()) {
            case NotNull _ -> ErrorCode.REQUIRED.with(field);
            case Min min -> ErrorCode.TOO_SMALL.with(field, min.value());
            case PositiveOrZero _ -> ErrorCode.TOO_SMALL.with(field, 0);
            case Max max -> ErrorCode.TOO_BIG.with(field, max.value());
            case Size size when size.min() == 0 -> ErrorCode.TOO_LONG.with(field, size.max());
            case Size size -> ErrorCode.WRONG_LENGTH.with(field, size.min(), size.max());
            default ->
                Enums.getIfPresent(ErrorCode.class, violation.getMessage())
                        .toJavaUtil()
                        .map(code -> code.with(field))
                        .orElseGet(() -> ErrorCode.INVALID_VALUE.with(field, violation.getMessage()));
        };
    }
}
