package dev.stampede.catalog.sheet;

import dev.stampede.contracts.error.ErrorCode;
import java.math.BigDecimal;
import java.text.Normalizer;

/** Reads numbers as spreadsheets write them in any country. One that could be read in two ways is refused. */
final class SheetNumbers {

    /** A cell is not a usable number. Its code takes the column and the cell's text. */
    static final class BadNumberException extends RuntimeException {
        private static final long serialVersionUID = 1;
        final ErrorCode code;

        BadNumberException(ErrorCode code) {
            super(code.sentence());
            this.code = code;
        }
    }

    private static final int MAX_LENGTH = 30;

    /** Whether "1,299" has a thousands separator. Only a file whose cells are separated by commas says so. */
    private final boolean commaGroups;

    SheetNumbers(boolean commaGroups) {
        this.commaGroups = commaGroups;
    }

    long cents(String cell) {
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).replaceAll("(?i)CN¥|¥|元|CNY|RMB", "");
        if (text.matches(".*\\p{Sc}.*")) {
            throw new BadNumberException(ErrorCode.CELL_NOT_IN_YUAN);
        }
        return whole(parse(text).movePointRight(2), ErrorCode.CELL_TOO_EXACT);
    }

    long units(String cell) {
        return whole(parse(Normalizer.normalize(cell, Normalizer.Form.NFKC)), ErrorCode.CELL_NOT_WHOLE);
    }

    private BigDecimal parse(String cell) {
        String text = cell.strip().replaceAll("(?<=\\d)[ '’](?=\\d{3}(\\D|$))", "");
        if (text.length() > MAX_LENGTH) {
            throw new BadNumberException(ErrorCode.CELL_TOO_LONG);
        }
        boolean threeDigitsFollow = text.matches("[1-9]\\d{0,2}[.,]\\d{3}");
        if (threeDigitsFollow && !(commaGroups && text.contains(","))) {
            throw new BadNumberException(ErrorCode.CELL_AMBIGUOUS);
        }
        if (text.matches("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?")) {
            return new BigDecimal(text.replace(",", ""));
        }
        if (text.matches("[1-9]\\d{0,2}(\\.\\d{3})+(,\\d+)?")) {
            return new BigDecimal(text.replace(".", "").replace(',', '.'));
        }
        if (text.matches("\\+?\\d*[.,]?\\d+")) {
            return new BigDecimal(text.replace(',', '.'));
        }
        throw new BadNumberException(text.startsWith("-") ? ErrorCode.CELL_NEGATIVE : ErrorCode.CELL_NOT_A_NUMBER);
    }

    private static long whole(BigDecimal number, ErrorCode otherwise) {
        if (number.stripTrailingZeros().scale() > 0) {
            throw new BadNumberException(otherwise);
        }
        return number.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    }
}
