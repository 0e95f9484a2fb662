package dev.stampede.catalog.product;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.common.catalog.Offer;
import dev.stampede.common.handover.SaleTerms;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code products}, and its JSON. MySQL generates the id when 0 is inserted.
 *
 * @param sku null only in a cache entry of the first release
 * @param optionName what the picker on the product's page calls it, such as "EU 42"
 */
@TableName("products")
public record Product(
        @TableId(type = IdType.INPUT) @JsonFormat(shape = STRING) @Schema(type = "string")
        Long id,

        String name,
        String description,
        long priceCents,
        @Nullable String imageUrl,
        @Nullable String sku,

        @JsonFormat(shape = STRING) @Schema(type = "string") @Nullable
        Long variantOf,

        @JsonProperty("option") @Nullable String optionName,
        boolean onSale,
        long views) {

    static final String CACHE = "product";

    Product withViewsOfAtLeast(long total) {
        return new Product(
                id,
                name,
                description,
                priceCents,
                imageUrl,
                sku,
                variantOf,
                optionName,
                onSale,
                Math.max(views, total));
    }

    Offer offer() {
        return new Offer(id, fullName(), priceCents, onSale);
    }

    /** With its option, because a cart, a sale and an order must say which size they mean. */
    String fullName() {
        if (optionName == null || name.endsWith(" " + optionName)) {
            return name;
        }
        String suffix = " · " + optionName;
        int room = Math.min(name.codePointCount(0, name.length()), SaleTerms.MAX_NAME_LENGTH - suffix.length());
        return name.substring(0, name.offsetByCodePoints(0, room)) + suffix;
    }
}
