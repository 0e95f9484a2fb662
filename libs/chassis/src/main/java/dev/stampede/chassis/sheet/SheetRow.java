package dev.stampede.chassis.sheet;

import dev.stampede.chassis.Spreadsheets;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A row below the headings.
 *
 * @param number as a spreadsheet shows it
 * @param firstCell the first that is not empty, under any heading
 * @param leftOut the admin has said to leave it out
 */
public record SheetRow<C>(int number, Map<C, String> cells, String firstCell, boolean leftOut) {

    private static final Set<String> TOTALS =
            Set.of("total", "totals", "grandtotal", "subtotal", "sum", "合计", "总计", "小计", "汇总", "共计");
    private static final Pattern SHORTENED = Pattern.compile("\\d([.,]\\d+)?E\\+\\d+");

    /** Empty if the file has no such column. It may still have the apostrophe of an export. */
    public String cell(C column) {
        return cells.getOrDefault(column, "");
    }

    public String text(C column) {
        return Spreadsheets.unescape(cell(column));
    }

    /** Whether a spreadsheet has turned a long number, such as a bar code, into one like 6.9E+12. */
    public boolean isShortened(C column) {
        return SHORTENED.matcher(cell(column)).matches();
    }

    public boolean beginsWithTotal() {
        return firstCell.length() < 20
                && firstCell.chars().noneMatch(Character::isDigit)
                && TOTALS.contains(Headings.lettersOf(firstCell));
    }
}
