package dev.stampede.chassis.sheet;

import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** The problem that refuses a file, with a cause for each row. */
public record ImportRefusal(
        int status, String title, ErrorCode code, String detail, List<RowErrors.RowError> errors, SheetLayout layout) {

    static ResponseEntity<Object> of(RowErrors errors, SheetLayout layout) {
        RowErrors.RowError first = errors.byRow().getFirst();
        String detail = "Nothing was imported. Row " + first.row() + ": " + first.detail();
        return ResponseEntity.badRequest()
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(new ImportRefusal(400, "Bad Request", ErrorCode.INVALID_REQUEST, detail, errors.byRow(), layout));
    }
}
