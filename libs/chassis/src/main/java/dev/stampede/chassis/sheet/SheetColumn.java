package dev.stampede.chassis.sheet;

import java.util.List;

/** A column that an import knows. An enum lists them. */
public interface SheetColumn {

    /** Its own heading, and its name in the API. */
    String wireName();

    /** Other headings that mean the same. */
    List<String> labels();

    /** Whether several columns of a file may be this one. Their cells are then joined with commas. */
    default boolean joinsCells() {
        return false;
    }

    default boolean allowsLineBreaks() {
        return false;
    }
}
