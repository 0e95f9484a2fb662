package dev.stampede.labs.support;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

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
    private final UnaryOperator<String> translate;

    public Results(PrintStream out, UnaryOperator<String> translate) {
        this.translate = translate;
        this.out = out;
    }

    /** Says what the next rows measure. */
    public void heading(String text) {
        out.println("\n" + translate.apply(text));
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
        String surprise = row.asExpected() ? "" : "   <- " + translate.apply("NOT AS EXPECTED");
        out.println("  " + padded(kind, 8) + padded(row.way(), 53) + translate.apply(row.measured()) + surprise);
    }

    /** A terminal gives a Chinese character two columns. */
    private String padded(String english, int columns) {
        String text = translate.apply(english);
        int width = text.chars().map(character -> character >= 0x2E80 ? 2 : 1).sum();
        return text + " ".repeat(Math.max(1, columns - width));
    }
}
