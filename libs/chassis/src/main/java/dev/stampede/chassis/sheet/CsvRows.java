package dev.stampede.chassis.sheet;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.stampede.chassis.sheet.RowSource.Row;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A CSV file, read with FastCSV. */
record CsvRows(Path file, Charset charset, char separator) implements RowSource {

    private static final int MAX_ROW_CHARACTERS = 100_000;

    static List<RowSource> withEachSeparator(Path file, Charset charset) throws IOException {
        // FastCSV would put a placeholder in place of bytes that the charset does not have.
        try (Reader text = Files.newBufferedReader(file, charset)) {
            text.transferTo(Writer.nullWriter());
        } catch (CharacterCodingException e) {
            throw new BadSheetException(1, ErrorCode.WRONG_CHARSET.with(charset.name()));
        }
        return Stream.of(',', ';', '\t')
                .<RowSource>map(separator -> new CsvRows(file, charset, separator))
                .toList();
    }

    @Override
    public void read(Predicate<Row> wantsMore) throws IOException {
        int number = 0;
        try (CsvReader<CsvRecord> records = open()) {
            for (CsvRecord record : records) {
                if (!wantsMore.test(new Row(++number, record.getFields()))) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            throw new BadSheetException(number + 1, ErrorCode.ROW_BROKEN.with());
        }
    }

    private CsvReader<CsvRecord> open() throws IOException {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .skipEmptyLines(false) // Empty lines count, so that a row's number is the one that a spreadsheet shows.
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(MAX_ROW_CHARACTERS)
                .build(
                        CsvRecordHandler.of(limits ->
                                limits.maxFieldSize(MAX_ROW_CHARACTERS).maxRecordSize(MAX_ROW_CHARACTERS)),
                        file,
                        charset);
    }
}
