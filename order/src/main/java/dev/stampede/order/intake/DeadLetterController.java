package dev.stampede.order.intake;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.intake.DeadLetterMapper.DeadLetter;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
class DeadLetterController {
    private final DeadLetterMapper rows;
    private final DeadLetters deadLetters;

    DeadLetterController(DeadLetterMapper rows, DeadLetters deadLetters) {
        this.rows = rows;
        this.deadLetters = deadLetters;
    }

    @Operation(
            summary = "Stream entries that could not be stored",
            description = "Those whose sale could not be read are listed under every saleId.")
    @GetMapping("/api/admin/set-aside")
    Page<DeadLetter> listSetAside(
            @RequestParam(required = false) @Schema(type = "string") @Nullable Long saleId,
            @Valid @ParameterObject Paging paging) {
        String after = paging.checked(cursor -> cursor.matches("[0-9-]{1,60}"), "");
        return Page.of(rows.page(saleId, after, paging.size() + 1), paging.size(), DeadLetter::id);
    }

    @Operation(
            summary = "Try again to store one",
            description = "For after its cause has been put right. 409 not_storable.")
    @PostMapping("/api/admin/set-aside/{id}/retry")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void retrySetAside(@PathVariable String id) {
        deadLetters.retry(rows.find(id).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("set-aside entry", id)));
    }
}
