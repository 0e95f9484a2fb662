package dev.stampede.chassis.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.stampede.chassis.UploadedFile;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** One way to read a file as rows of text. */
sealed interface RowSource permits CsvRows, XlsxRows {

    /** {@code number} is the one that a spreadsheet shows. */
    record Row(int number, List<String> cells) {

        public Row {
            cells = cells.stream()
                    .map(cell -> CharMatcher.whitespace().trimFrom(cell).replace("\r\n", "\n"))
                    .toList();
        }

        String cell(int position) {
            return position < cells.size() ? cells.get(position) : "";
        }

        long countFilled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }
    }

    /** Gives each row to {@code wantsMore}, until that returns false. It may throw a {@link BadSheetException}. */
    void read(Predicate<Row> wantsMore) throws IOException;

    /** The media type says what a file is, and which charset a CSV file has. There is a source for each separator of CSV. */
    static List<RowSource> candidatesFor(UploadedFile file) throws IOException {
        MediaType type;
        try {
            type = file.contentType().isBlank() ? MediaType.TEXT_PLAIN : MediaType.parseMediaType(file.contentType());
        } catch (InvalidMediaTypeException e) {
            throw new BadSheetException(1, ErrorCode.UNKNOWN_FILE_TYPE.with(file.contentType()));
        }
        return type.equalsTypeAndSubtype(MediaType.valueOf(Sheet.XLSX))
                ? List.of(XlsxRows.of(file.path()))
                : CsvRows.withEachSeparator(file.path(), requireNonNullElse(type.getCharset(), UTF_8));
    }
}
