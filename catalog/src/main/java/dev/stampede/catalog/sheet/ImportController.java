package dev.stampede.catalog.sheet;

import dev.stampede.catalog.upload.UploadedFile;
import dev.stampede.contracts.catalog.Uploads;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ImportController {

    /** A problem, with a cause for each row. */
    record ImportRefusal(int status, String title, ErrorCode code, String detail, List<RowErrors.RowError> errors) {}

    private final ProductImport imports;

    ImportController(ProductImport imports) {
        this.imports = imports;
    }

    @Operation(
            tags = "Admin",
            summary = "Make and update products from a CSV file, by SKU",
            description =
                    "Columns: sku, name, price in yuan and stock; optionally description, image, variant_of and option. "
                            + "An empty cell changes nothing, and - clears a field. With an export's stock_at_export, only an edited stock is changed. "
                            + "dryRun=true changes nothing. A 400 has errors, each with its row, column, code, args and detail, and changes nothing either.",
            requestBody = @RequestBody(content = @Content(mediaType = "text/csv", schema = @Schema(type = "string"))))
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = ProductImport.ImportResult.class)))
    @ApiResponse(
            responseCode = "400",
            description = "Nothing was imported.",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                            schema = @Schema(implementation = ImportRefusal.class)))
    @PostMapping(Uploads.IMPORT_PATH)
    ResponseEntity<Object> importProducts(
            @RequestParam(defaultValue = "false") boolean dryRun, HttpServletRequest request) throws IOException {
        ProductImport.ImportResult result;
        try (var file = UploadedFile.of(request, Uploads.MAX_IMPORT_MEGABYTES)) {
            result = imports.run(file.path(), dryRun);
        }
        if (result.errors().isEmpty()) {
            return ResponseEntity.ok(result);
        }
        RowErrors.RowError first = result.errors().getFirst();
        String detail = "Nothing was imported. Row " + first.row() + ": " + first.detail();
        return ResponseEntity.badRequest()
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(new ImportRefusal(400, "Bad Request", ErrorCode.INVALID_REQUEST, detail, result.errors()));
    }
}
