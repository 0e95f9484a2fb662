package dev.stampede.catalog.sheet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.contracts.error.ApiError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file. Only the first errors are kept. */
final class RowErrors {

    static final int MAX_KEPT = 100;

    /**
     * One cause.
     *
     * @param row as a spreadsheet numbers it
     * @param column null if the whole row is at fault
     * @param detail the error in English
     */
    record RowError(
            int row,
            @Nullable String column,
            String detail,
            @JsonUnwrapped ApiError error) {}

    private final List<RowError> kept = new ArrayList<>();

    void add(int row, @Nullable Column column, ApiError error) {
        if (!isFull()) {
            kept.add(new RowError(row, column == null ? null : column.wireName(), error.detail(), error));
        }
    }

    boolean isEmpty() {
        return kept.isEmpty();
    }

    boolean isFull() {
        return kept.size() == MAX_KEPT;
    }

    List<RowError> byRow() {
        return kept.stream().sorted(Comparator.comparingInt(RowError::row)).toList();
    }
}
