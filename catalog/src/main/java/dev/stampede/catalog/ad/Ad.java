package dev.stampede.catalog.ad;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.fasterxml.jackson.annotation.JsonFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code ads}, and its JSON. MySQL generates the id when 0 is inserted.
 *
 * @param position the place on the page, such as {@code hero}
 * @param sortOrder lower comes first
 */
@TableName("ads")
record Ad(
        @TableId(type = IdType.INPUT) @JsonFormat(shape = STRING) @Schema(type = "string")
        Long id,

        String title,
        String imageUrl,
        @Nullable String linkUrl,
        String position,
        int sortOrder,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt) {

    boolean showsAt(Instant now) {
        return (startsAt == null || !now.isBefore(startsAt)) && (endsAt == null || now.isBefore(endsAt));
    }

    boolean endsAfterItStarts() {
        return startsAt == null || endsAt == null || endsAt.isAfter(startsAt);
    }
}
