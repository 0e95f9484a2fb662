package dev.stampede.catalog.ad;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.stampede.catalog.link.Link;
import dev.stampede.common.api.TimeOrNoneReader;
import dev.stampede.common.api.VisibleText;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.Default;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/** What an admin sets on an ad. In an edit, a field that is left out stays as it is; "" removes the link or a time. */
@SuppressWarnings("MultipleNullnessAnnotations") // Required when new, optional in an edit.
record AdFields(
        @NotNull(groups = New.class) @VisibleText @Size(min = 1, max = 200) @Nullable
        String title,

        @NotNull(groups = New.class) @Link @Nullable String imageUrl,
        @Link @Nullable String linkUrl,

        @Pattern(regexp = "[a-z0-9_-]{1,32}", message = "NOT_A_POSITION") @Nullable
        String position,

        @Nullable Integer sortOrder,

        @JsonDeserialize(using = TimeOrNoneReader.class) @Nullable
        Instant startsAt,

        @JsonDeserialize(using = TimeOrNoneReader.class) @Nullable
        Instant endsAt) {

    /** The rules for a new ad. */
    interface New extends Default {}

    private static final Instant END_OF_TIME = Instant.parse("9999-12-31T23:59:59Z");

    AdFields {
        title = title == null ? null : title.strip();
        imageUrl = imageUrl == null || imageUrl.isBlank() ? null : imageUrl.strip();
        // "#/sales/5" is how the address bar shows a page of the shop.
        linkUrl = linkUrl == null ? null : linkUrl.strip().replaceFirst("^#", "/#");
    }

    Ad toNewAd() {
        return new Ad(
                0L,
                requireNonNull(title),
                requireNonNull(imageUrl),
                Strings.emptyToNull(linkUrl),
                requireNonNullElse(position, "hero"),
                requireNonNullElse(sortOrder, 0),
                TimeOrNoneReader.toStore(startsAt),
                TimeOrNoneReader.toStore(endsAt));
    }

    void requireTimesThatMySqlCanStore() {
        requireStorable("startsAt", TimeOrNoneReader.toStore(startsAt));
        requireStorable("endsAt", TimeOrNoneReader.toStore(endsAt));
    }

    private static void requireStorable(String field, @Nullable Instant time) {
        if (time != null && (time.isBefore(Instant.EPOCH) || time.isAfter(END_OF_TIME))) {
            throw ErrorCode.YEAR_OUT_OF_RANGE.exception(field, "1970", "9999");
        }
    }
}
