package dev.stampede.chassis;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the cursor for the rest, if there is more
 */
public record Page<T>(List<T> items, @Nullable String next) {

    /** Pass up to {@code size + 1} rows. The extra row is left out: it only shows that there is a next page. */
    public static <T> Page<T> of(List<T> rows, int size, Function<T, Object> cursor) {
        return rows.size() <= size
                ? new Page<>(rows, null)
                : new Page<>(
                        rows.subList(0, size), cursor.apply(rows.get(size - 1)).toString());
    }

    public <R> Page<R> map(Function<T, R> mapper) {
        return new Page<>(items.stream().map(mapper).toList(), next);
    }
}
