package dev.stampede.catalog.product;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.base.Strings;
import dev.stampede.catalog.link.Link;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.VisibleText;
import dev.stampede.contracts.inventory.StockChange;
import dev.stampede.contracts.stream.SaleTerms;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.Default;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What an admin sets on a product. In an edit, a field that is left out stays as it is; "" removes imageUrl, variantOf or option. */
@SuppressWarnings("MultipleNullnessAnnotations") // Required when new, optional in an edit.
public record ProductFields(
        @NotNull(groups = New.class) @VisibleText @Size(min = 1, max = SaleTerms.MAX_NAME_LENGTH) @Nullable
        String name,

        @NotNull(groups = New.class) @Min(1) @Max(SaleTerms.MAX_PRICE_CENTS) @Nullable
        Long priceCents,

        @Size(max = 5000) @Nullable String description,
        @Link @Nullable String imageUrl,
        @Nullable Boolean onSale,

        @Schema(description = "Made up if it is left out. Letter case does not matter.")
        @VisibleText
        @Size(max = 64)
        @Pattern(regexp = "\\P{Cc}*", message = "CONTROL_CHARACTERS")
        @Nullable
        String sku,

        @Schema(description = "The id of the product whose page shows this one.") @Size(max = 64) @Nullable
        String variantOf,

        @Schema(example = "EU 42") @Size(max = 50) @Nullable String option,

        @Schema(description = "Sets its ordinary stock.") @Min(0) @Max(StockChange.MAX_STOCK) @Nullable
        Long stock) {

    /** The rules for a new product. */
    interface New extends Default {}

    public ProductFields {
        name = name == null ? null : name.strip();
        imageUrl = imageUrl == null ? null : imageUrl.strip();
        sku = sku == null ? null : sku.strip();
        variantOf = variantOf == null ? null : variantOf.strip();
        option = option == null ? null : option.strip();
    }

    Product toNewProduct() {
        return new Product(
                0L,
                requireNonNull(name),
                requireNonNullElse(description, ""),
                requireNonNull(priceCents),
                Strings.emptyToNull(imageUrl),
                requireNonNullElseGet(sku, ProductFields::randomSku),
                parentId(),
                Strings.emptyToNull(option),
                /* variantRequired= */ false,
                /* parentOffSale= */ false,
                /* lowestPriceCents= */ null,
                requireNonNullElse(onSale, true),
                0);
    }

    @Nullable
    Long parentId() {
        return variantOf == null || variantOf.isEmpty() ? null : Ids.number("product", variantOf);
    }

    private static String randomSku() {
        return "P-"
                + HexFormat.of()
                        .withUpperCase()
                        .toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
    }
}
