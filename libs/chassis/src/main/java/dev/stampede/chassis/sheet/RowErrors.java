package dev.stampede.chassis.sheet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.contracts.error.ApiError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file. Only the first errors are kept. */
public final class RowErrors {

    public static final int MAX_KEPT = 100;

    /**
     * One cause.
     *
     * @param row as a spreadsheet numbers it
     * @param column null if the whole row is at fault
     * @param detail the error in English
     */
    public record RowError(
            int row,
            @Nullable String column,
            String detail,
            @JsonUnwrapped ApiError error) {}

    private final List<RowError> kept = new ArrayList<>();

    public void add(int row, @Nullable SheetColumn column, ApiError error) {
        if (!isFull()) {
            kept.add(new RowError(row, column == null ? null : column.wireName(), error.detail(), error));
        }
    }

    public boolean isEmpty() {
        return kept.isEmpty();
    }

    public boolean isFull() {
        return kept.size() == MAX_KEPT;
    }

    public List<RowError> byRow() {
        return kept.stream().sorted(Comparator.comparingInt(RowError::row)).toList();
    }
}
