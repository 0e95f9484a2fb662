package dev.stampede.contracts.error;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.stampede.contracts.WireName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One error as data, from which a page can make a sentence in any language.
 *
 * @param field the request's field that is at fault, if the error is about one
 * @param args the values of the code's other placeholders: whole numbers and texts
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonPropertyOrder({"field", "code", "args"})
public record ApiError(@Nullable String field, ErrorCode code, Map<String, Object> args) {
    private static final String FIELD = "field";
    /** A text may come from a request or from another server, and an error may be stored. */
    private static final int MAX_TEXT_LENGTH = 500;

    /** Each value takes the form that it has after a trip through JSON, so that a stored error equals a new one. */
    public ApiError {
        if (!args.isEmpty()) {
            var plain = new LinkedHashMap<>(args);
            plain.replaceAll((_, value) -> plain(value));
            args = Collections.unmodifiableMap(plain);
        }
    }

    static ApiError of(ErrorCode code, @Nullable Object[] values) {
        List<String> names = code.placeholders();
        if (values.length != names.size()) {
            throw new IllegalArgumentException(code + " takes " + names + ", not " + values.length + " arguments");
        }
        var args = new LinkedHashMap<String, Object>();
        for (int i = 0; i < values.length; i++) {
            // An id is a text, as everywhere in the API: JavaScript's numbers would lose digits.
            args.put(names.get(i), names.get(i).equals("id") ? String.valueOf(values[i]) : plain(values[i]));
        }
        Object field = args.remove(FIELD);
        return new ApiError(field == null ? null : field.toString(), code, args);
    }

    /** The English sentence. */
    public String detail() {
        return Placeholders.fill(code.sentence(), name -> name.equals(FIELD) ? field : args.get(name));
    }

    public static @Nullable String detailOf(@Nullable ApiError error) {
        return error == null ? null : error.detail();
    }

    public static List<String> detailsOf(List<ApiError> errors) {
        return errors.stream().map(ApiError::detail).toList();
    }

    private static Object plain(@Nullable Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        String text = value instanceof WireName name ? name.wireName() : String.valueOf(value);
        return text.codePointCount(0, text.length()) > MAX_TEXT_LENGTH
                ? text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_LENGTH))
                : text;
    }
}
