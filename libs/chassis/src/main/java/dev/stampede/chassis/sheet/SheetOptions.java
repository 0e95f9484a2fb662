package dev.stampede.chassis.sheet;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The query of an import. */
public record SheetOptions(
        @Schema(description = "true: only say what it would do.") @Nullable
        Boolean dryRun,

        @Schema(description = "Which column is which, from left to right. An empty name ignores one: sku,,stock.")
        @Nullable
        List<String> columns,

        @Schema(description = "The numbers of rows to leave out.") @Nullable
        List<Integer> skipRows) {

    public boolean isDryRun() {
        return Boolean.TRUE.equals(dryRun);
    }
}
