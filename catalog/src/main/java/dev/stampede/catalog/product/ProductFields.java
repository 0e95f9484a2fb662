package dev.stampede.catalog.product;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.stampede.catalog.link.Link;
import dev.stampede.common.api.VisibleText;
import dev.stampede.common.handover.SaleTerms;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.Default;
import org.jspecify.annotations.Nullable;

/** What an admin sets on a product. In an edit, a field that is left out stays as it is; an empty imageUrl removes the picture. */
@SuppressWarnings("MultipleNullnessAnnotations") // Required when new, optional in an edit.
record ProductFields(
        @NotNull(groups = New.class) @VisibleText @Size(min = 1, max = SaleTerms.MAX_NAME_LENGTH) @Nullable
        String name,

        @NotNull(groups = New.class) @Min(1) @Max(SaleTerms.MAX_PRICE_CENTS) @Nullable
        Long priceCents,

        @Size(max = 5000) @Nullable String description,
        @Link @Nullable String imageUrl,
        @Nullable Boolean onSale) {

    /** The rules for a new product. */
    interface New extends Default {}

    ProductFields {
        name = name == null ? null : name.strip();
        imageUrl = imageUrl == null ? null : imageUrl.strip();
    }

    Product toNewProduct() {
        return new Product(
                0L,
                requireNonNull(name),
                requireNonNullElse(description, ""),
                requireNonNull(priceCents),
                Strings.emptyToNull(imageUrl),
                requireNonNullElse(onSale, true),
                0);
    }
}
