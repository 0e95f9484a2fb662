package dev.stampede.catalog.sheet;

import dev.stampede.catalog.product.ProductFields;
import org.jspecify.annotations.Nullable;

/**
 * One product of a file.
 *
 * @param fields a null in them means "as it is", and {@code variantOf} is a SKU here, not an id
 * @param skuAbove that of the nearest row above that has a name
 * @param stockAtExport null if the file has no such column; 0 if the product had no stock yet
 * @param stockRevision null if the file has no such column
 * @param stockEdited false if the stock cell is still what the export wrote
 */
record ProductRow(
        int number,
        ProductFields fields,
        @Nullable String skuAbove,
        @Nullable Long stockAtExport,
        @Nullable Long stockRevision,
        boolean stockEdited) {}
