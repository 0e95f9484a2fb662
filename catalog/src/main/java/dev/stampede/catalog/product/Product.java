package dev.stampede.catalog.product;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.stream.SaleTerms;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code products}, and its JSON. MySQL generates the id when 0 is inserted.
 *
 * @param sku null only in a cache entry of the first release
 * @param optionName what the picker on the product's page calls it, such as "EU 42"
 * @param variantRequired it has variants and no option of its own, so only its variants can be bought
 * @param parentOffSale it is a variant, and its parent is off sale
 * @param lowestPriceCents the lowest price among its variants that are on sale, and its own if it is an option too. Null without such variants.
 * @param onSale its own switch. Shoppers get {@link #forShoppers}.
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

        @TableField(
                value = VARIANT_REQUIRED,
                insertStrategy = FieldStrategy.NEVER,
                updateStrategy = FieldStrategy.NEVER)
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean variantRequired,

        @TableField(value = PARENT_OFF_SALE, insertStrategy = FieldStrategy.NEVER, updateStrategy = FieldStrategy.NEVER)
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean parentOffSale,

        @TableField(value = LOWEST_PRICE, insertStrategy = FieldStrategy.NEVER, updateStrategy = FieldStrategy.NEVER)
        @Nullable
        Long lowestPriceCents,

        boolean onSale,
        long views) {

    static final String CACHE = "product";

    // These three are worked out at each read of MySQL, so that no edit of a relative can leave them wrong.
    static final String VARIANT_REQUIRED =
            "(option_name IS NULL AND EXISTS (SELECT 1 FROM products variant WHERE variant.variant_of = products.id))";
    static final String PARENT_OFF_SALE =
            "(EXISTS (SELECT 1 FROM products parent WHERE parent.id = products.variant_of AND NOT parent.on_sale))";

    static final String LOWEST_PRICE =
            "(SELECT MIN(IF(products.option_name IS NULL, variant.price_cents, LEAST(variant.price_cents, products.price_cents)))"
                    + " FROM products variant WHERE variant.variant_of = products.id AND variant.on_sale)";

    Product withViewsOfAtLeast(long total) {
        return with(description, imageUrl, onSale, Math.max(views, total));
    }

    /** To shoppers, a variant is on sale only while its parent is too. */
    Product forShoppers() {
        return parentOffSale ? with(description, imageUrl, false, views) : this;
    }

    /** Whether it is a variant that shows its parent's picture or description. */
    boolean inherits() {
        return variantOf != null && (imageUrl == null || description.isBlank());
    }

    Product inheritingFrom(Product parent) {
        return with(
                description.isBlank() ? parent.description : description,
                imageUrl == null ? parent.imageUrl : imageUrl,
                onSale,
                views);
    }

    private Product with(String newDescription, @Nullable String newImageUrl, boolean newOnSale, long newViews) {
        return new Product(
                id,
                name,
                newDescription,
                priceCents,
                newImageUrl,
                sku,
                variantOf,
                optionName,
                variantRequired,
                parentOffSale,
                lowestPriceCents,
                newOnSale,
                newViews);
    }

    Offer offer() {
        return new Offer(id, fullName(), priceCents, forShoppers().onSale(), variantRequired, sku);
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
