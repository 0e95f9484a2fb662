package dev.stampede.chassis.sheet;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How a file was understood, so that a page can show it and let the admin say otherwise.
 *
 * @param headingRow counted from 1
 * @param columns from left to right
 */
public record SheetLayout(int headingRow, List<FileColumn> columns) {

    /**
     * One column of the file.
     *
     * @param example its first value
     * @param column what it is read as, or empty if it is ignored
     */
    public record FileColumn(String heading, String example, String column) {}

    static final SheetLayout UNKNOWN = new SheetLayout(1, List.of());

    public List<String> ignoredHeadings() {
        return columns.stream()
                .filter(each -> each.column().isEmpty() && !each.heading().isEmpty())
                .map(FileColumn::heading)
                .toList();
    }

    /** The positions of the file's columns that are read as this one. */
    List<Integer> positionsOf(SheetColumn column) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).column().equals(column.wireName()))
                .boxed()
                .toList();
    }
}
