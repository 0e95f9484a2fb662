package dev.stampede.catalog.sheet;

import dev.stampede.catalog.product.ProductFields;

/** One product of a file. A null in its fields means "as it is", and {@code variantOf} is a SKU here, not an id. */
record SheetRow(int number, ProductFields fields) {}
