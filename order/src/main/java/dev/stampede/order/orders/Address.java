package dev.stampede.order.orders;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.stampede.common.api.VisibleText;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Where an order's parcel goes. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Address(
        @NotNull @VisibleText @Size(max = 100) String name,

        @NotNull @Size(max = 32) @Pattern(regexp = "(?=(\\D*\\d){3})[0-9+()./#x -]+", message = "NOT_A_PHONE_NUMBER")
        String phone,

        @NotNull @VisibleText @Size(max = 100) String country,

        @Schema(
                description = "The province or state. It may be empty or left out.",
                requiredMode = Schema.RequiredMode.NOT_REQUIRED)
        @Size(max = 100)
        String region,

        @NotNull @VisibleText @Size(max = 100) String city,
        @NotNull @VisibleText @Size(max = 300) String street,
        @Size(max = 20) @Nullable String postalCode) {

    /** Validation runs after this, so any field may still be null here. */
    public Address {
        name = oneLine(name);
        phone = phone == null
                ? phone
                : oneLine(Normalizer.normalize(phone, Normalizer.Form.NFKC))
                        .replaceAll("\\p{Pd}", "-")
                        .replaceAll("\\p{Cf}", "");
        country = oneLine(country);
        region = oneLine(Strings.nullToEmpty(region));
        city = oneLine(city);
        street = oneLine(street);
        postalCode = postalCode == null ? null : Strings.emptyToNull(oneLine(postalCode));
    }

    /** A pasted address has line ends and stray spaces. */
    private static String oneLine(String typed) {
        return typed == null
                ? typed
                : CharMatcher.whitespace().or(CharMatcher.javaIsoControl()).trimAndCollapseFrom(typed, ' ');
    }
}
