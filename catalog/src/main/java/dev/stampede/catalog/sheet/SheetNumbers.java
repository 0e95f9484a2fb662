package dev.stampede.catalog.sheet;

import java.math.BigDecimal;
import java.text.Normalizer;

/** Reads numbers as spreadsheets write them in any country. One that could be read in two ways is refused. */
final class SheetNumbers {

    private static final int MAX_LENGTH = 30;

    /** Whether "1,299" has a thousands separator. Only a file whose cells are separated by commas says so. */
    private final boolean commaGroups;

    SheetNumbers(char cellSeparator) {
        commaGroups = cellSeparator == ',';
    }

    /** Throws an IllegalArgumentException whose message follows the cell's text. */
    long cents(String cell) {
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).replaceAll("(?i)CN¥|¥|元|CNY|RMB", "");
        if (text.matches(".*\\p{Sc}.*")) {
            throw new IllegalArgumentException("is not in yuan, which is the shop's only currency");
        }
        return whole(parse(text).movePointRight(2), "has more than two decimals");
    }

    long units(String cell) {
        return whole(parse(Normalizer.normalize(cell, Normalizer.Form.NFKC)), "is not a whole number");
    }

    private BigDecimal parse(String cell) {
        String text = cell.strip().replaceAll("(?<=\\d)[ '’](?=\\d{3}(\\D|$))", "");
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("is too long for a number");
        }
        boolean threeDigitsFollow = text.matches("[1-9]\\d{0,2}[.,]\\d{3}");
        if (threeDigitsFollow && !(commaGroups && text.contains(","))) {
            throw new IllegalArgumentException(
                    "could have decimals or a thousands separator. Write it without the separator");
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
        throw new IllegalArgumentException(text.startsWith("-") ? "is negative" : "is not a number");
    }

    private static long whole(BigDecimal number, String otherwise) {
        if (number.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException(otherwise);
        }
        return number.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    }
}
