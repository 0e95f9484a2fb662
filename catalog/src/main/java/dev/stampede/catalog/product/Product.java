package dev.stampede.catalog.product;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.fasterxml.jackson.annotation.JsonFormat;
import dev.stampede.common.catalog.Offer;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A row of {@code products}, and its JSON. MySQL generates the id when 0 is inserted. */
@TableName("products")
public record Product(
        @TableId(type = IdType.INPUT) @JsonFormat(shape = STRING) @Schema(type = "string")
        Long id,

        String name,
        String description,
        long priceCents,
        @Nullable String imageUrl,
        boolean onSale,
        long views) {

    static final String CACHE = "product";

    Product withViewsOfAtLeast(long total) {
        return new Product(id, name, description, priceCents, imageUrl, onSale, Math.max(views, total));
    }

    Offer offer() {
        return new Offer(id, name, priceCents, onSale);
    }
}
