package dev.stampede.labs.support;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** A lab's table. Each row says what its lesson expects, so running a lab also tests it. */
public final class Results {
    /** What a row shows. */
    public enum Kind {
        BROKEN,
        RIGHT,
        FACT
    }

    /** One measurement. */
    public record Row(Kind kind, String way, String measured, boolean asExpected) {}

    private final List<Row> rows = new ArrayList<>();
    private final PrintStream out;

    public Results(PrintStream out) {
        this.out = out;
    }

    /** Says what the next rows measure. */
    public void heading(String text) {
        out.println("\n" + text);
    }

    public <T> void broken(String way, T measured, Predicate<T> expected) {
        add(new Row(Kind.BROKEN, way, measured.toString(), expected.test(measured)));
    }

    public <T> void right(String way, T measured, Predicate<T> expected) {
        add(new Row(Kind.RIGHT, way, measured.toString(), expected.test(measured)));
    }

    /** A measurement that is only shown and not checked, such as a time. */
    public void fact(String what, Object measured) {
        add(new Row(Kind.FACT, what, measured.toString(), true));
    }

    public List<Row> rows() {
        return List.copyOf(rows);
    }

    public void add(Row row) {
        rows.add(row);
        String kind = row.kind() == Kind.FACT ? "" : row.kind().name().toLowerCase(Locale.ROOT);
        out.printf(
                "  %-7s %-52s %s%s%n",
                kind, row.way(), row.measured(), row.asExpected() ? "" : "   <- NOT AS EXPECTED");
    }
}
