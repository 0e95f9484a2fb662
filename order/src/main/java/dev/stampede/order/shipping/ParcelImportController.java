package dev.stampede.order.shipping;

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
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ParcelImportController {

    private final ParcelImport imports;

    ParcelImportController(ParcelImport imports) {
        this.imports = imports;
    }

    @Operation(
            tags = "Admin",
            summary = "Record many parcels from a CSV or .xlsx file: all of them, or none",
            description =
                    "Columns: order_id, carrier and tracking_number; optionally address_revision. A row without a tracking number is skipped. "
                            + "The parameter carrier fills empty cells of that column. A 400 has errors, each with its row.",
            requestBody =
                    @RequestBody(
                            content = {
                                @Content(mediaType = "text/csv", schema = @Schema(type = "string")),
                                @Content(mediaType = Sheet.XLSX, schema = @Schema(type = "string", format = "binary"))
                            }))
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = ParcelImport.ParcelResult.class)))
    @ApiResponse(
            responseCode = "400",
            description = "Nothing was imported.",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                            schema = @Schema(implementation = ImportRefusal.class)))
    @PostMapping(Uploads.SHIPMENTS_PATH)
    ResponseEntity<Object> importParcels(
            @ParameterObject SheetOptions options,
            @RequestParam(defaultValue = "") String carrier,
            HttpServletRequest request)
            throws IOException {
        try (var file = UploadedFile.of(request, Uploads.MAX_IMPORT_MEGABYTES)) {
            return importFile(file, options, carrier.strip());
        }
    }

    /** One at a time on an instance, which bounds the memory of imports. */
    private synchronized ResponseEntity<Object> importFile(UploadedFile file, SheetOptions options, String carrier)
            throws IOException {
        var sheet = new Sheet<>(
                file,
                options,
                List.of(ParcelColumn.values()),
                List.of(ParcelColumn.ORDER_ID, ParcelColumn.TRACKING_NUMBER));
        return sheet.answerWith(() -> imports.run(sheet, carrier, options.isDryRun()));
    }
}
