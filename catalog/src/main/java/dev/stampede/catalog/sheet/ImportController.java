package dev.stampede.catalog.sheet;

import dev.stampede.chassis.UploadedFile;
import dev.stampede.chassis.sheet.ImportRefusal;
import dev.stampede.chassis.sheet.Sheet;
import dev.stampede.chassis.sheet.SheetOptions;
import dev.stampede.contracts.catalog.Uploads;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ImportController {

    private final ProductImport imports;

    ImportController(ProductImport imports) {
        this.imports = imports;
    }

    @Operation(
            tags = "Admin",
            summary = "Make and update products from a CSV or .xlsx file, by SKU",
            description =
                    "Columns: sku, and any of name, price in yuan, stock, description, image, variant_of and option. A CSV file that is not UTF-8 names its charset in its Content-Type. "
                            + "An empty cell changes nothing, and - clears a field. With an export's stock_at_export, only an edited stock is changed. "
                            + "dryRun=true changes nothing. A 400 has errors, each with its row, column, code, args and detail, and changes nothing either.",
            requestBody =
                    @RequestBody(
                            content = {
                                @Content(mediaType = "text/csv", schema = @Schema(type = "string")),
                                @Content(mediaType = Sheet.XLSX, schema = @Schema(type = "string", format = "binary"))
                            }))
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
    ResponseEntity<Object> importProducts(@ParameterObject SheetOptions options, HttpServletRequest request)
            throws IOException {
        try (var file = UploadedFile.of(request, Uploads.MAX_IMPORT_MEGABYTES)) {
            return importFile(file, options);
        }
    }

    /** One at a time on an instance, which bounds the memory of imports. */
    private synchronized ResponseEntity<Object> importFile(UploadedFile file, SheetOptions options) throws IOException {
        var sheet = new Sheet<>(file, options, List.of(Column.values()), List.of(Column.SKU));
        return sheet.answerWith(() -> imports.run(sheet, options.isDryRun()));
    }
}
