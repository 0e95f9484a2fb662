package dev.stampede.chassis.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import dev.stampede.chassis.sheet.RowSource.Row;
import dev.stampede.contracts.error.ErrorCode;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The first visible sheet of an Excel workbook, streamed with fastexcel. A workbook is a zip file of XML parts.
 *
 * @param isUncalculated true if a program has written it and left its formulas for Excel to calculate
 */
record XlsxRows(Path file, boolean hasStyles, boolean isUncalculated) implements RowSource {

    private static final int MAX_UNPACKED_MEGABYTES = 200;

    /** A workbook has one list of all its different texts, which is the only part that is held in memory. */
    private static final int MAX_TEXT_MEGABYTES = 16;

    /** A real part shrinks about tenfold. One that has shrunk this much is a zip bomb. */
    private static final int MAX_COMPRESSION_RATIO = 200;

    /** Excel keeps 15 digits. What it stores beyond them is noise, as in 19.899999999999999. */
    private static final MathContext EXCEL_DIGITS = new MathContext(15);

    /** How a workbook writes a control character. */
    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** Unpacks the file once to measure it, because the sizes that a zip file states may be false. */
    static XlsxRows of(Path file) throws IOException {
        try (var zip = new ZipFile(file.toFile())) {
            long room = (long) MAX_UNPACKED_MEGABYTES << 20;
            for (ZipEntry part : Collections.list(zip.entries())) {
                long limit = Math.min(room, Math.max(1 << 20, part.getCompressedSize() * MAX_COMPRESSION_RATIO));
                if (part.getName().toLowerCase(Locale.ROOT).contains("sharedstrings")) {
                    limit = Math.min(limit, MAX_TEXT_MEGABYTES << 20);
                }
                try (InputStream bytes = zip.getInputStream(part)) {
                    long size = ByteStreams.exhaust(ByteStreams.limit(bytes, limit + 1));
                    if (size > limit) {
                        throw new BadSheetException(
                                1, ErrorCode.WORKBOOK_TOO_LARGE.with(MAX_UNPACKED_MEGABYTES, MAX_TEXT_MEGABYTES));
                    }
                    room -= size;
                }
            }
            return new XlsxRows(file, zip.getEntry("xl/styles.xml") != null, isUncalculated(zip));
        } catch (ZipException | EOFException e) {
            throw new BadSheetException(1, ErrorCode.NOT_A_WORKBOOK.with());
        }
    }

    @Override
    public void read(Predicate<Row> wantsMore) throws IOException {
        try (var workbook =
                        orRefuse(1, () -> new ReadableWorkbook(file.toFile(), new ReadingOptions(hasStyles, false)));
                var stream = orRefuse(
                        1,
                        () -> workbook.getSheets()
                                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                                .findFirst()
                                .orElseThrow()
                                .openStream())) {
            var rows = stream.iterator();
            int number = 0;
            while (orRefuse(number + 1, rows::hasNext)) {
                var row = rows.next();
                number = Math.max(number + 1, row.getRowNum());
                List<String> cells =
                        orRefuse(number, () -> row.stream().map(this::textOf).toList());
                if (!wantsMore.test(new Row(number, cells))) {
                    return;
                }
            }
        }
    }

    /** The library throws many kinds of exception for a damaged file. */
    private static <T> T orRefuse(int row, Callable<T> reading) {
        try {
            return reading.call();
        } catch (Exception e) {
            throw new BadSheetException(row, ErrorCode.NOT_A_WORKBOOK.with());
        }
    }

    /** What the cell would be in a CSV file that Excel saves. */
    private String textOf(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        if (cell.getFormula() != null && hasNoResult(cell)) {
            return "=" + cell.getFormula(); // An empty cell or a 0 would hide that.
        }
        if (cell.getValue() instanceof BigDecimal number) {
            return textOfNumber(cell, number.round(EXCEL_DIGITS).stripTrailingZeros());
        }
        return ESCAPED_CHARACTER
                .matcher(cell.getText())
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
    }

    /** Such programs write nothing, or 0, in place of a formula's result. */
    private boolean hasNoResult(Cell formula) {
        return formula.getRawValue() == null
                || (isUncalculated && formula.getRawValue().matches("0?"));
    }

    private static boolean isUncalculated(ZipFile zip) throws IOException {
        ZipEntry workbook = zip.getEntry("xl/workbook.xml");
        return workbook != null
                && new String(zip.getInputStream(workbook).readNBytes(1 << 20), UTF_8).contains("fullCalcOnLoad=\"1\"");
    }

    private static String textOfNumber(Cell cell, BigDecimal number) {
        // Without its quoted texts, colours and escaped characters, only a date's format has a d or a y.
        String format = requireNonNullElse(cell.getDataFormatString(), "").replaceAll("\"[^\"]*\"|\\[[^]]*]|\\\\.", "");
        if (format.matches("(?i).*[dy].*")) {
            return cell.asDate().toLocalDate().toString();
        }
        if (Math.abs((long) number.precision() - number.scale()) > EXCEL_DIGITS.getPrecision()) {
            return String.format(Locale.ROOT, "%.5E", number); // It may have lost digits. See SheetRow.isShortened.
        }
        return format.matches("0{2,30}")
                ? Strings.padStart(number.toPlainString(), format.length(), '0')
                : number.toPlainString();
    }
}
