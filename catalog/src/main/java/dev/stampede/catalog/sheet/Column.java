package dev.stampede.catalog.sheet;

import dev.stampede.contracts.WireName;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns of the file, in the order of an export. */
enum Column implements WireName {
    SKU("sku"),
    NAME("name"),
    PRICE("priceCents"),
    STOCK("stock"),
    DESCRIPTION("description"),
    IMAGE("imageUrl"),
    VARIANT_OF("variantOf"),
    OPTION("option"),
    STOCK_AT_EXPORT(""),
    STOCK_REVISION("");

    static final List<Column> REQUIRED = List.of(SKU, NAME, PRICE, STOCK);

    /** The same thing in a product's JSON, if it is there. */
    private final String field;

    Column(String field) {
        this.field = field;
    }

    /** Only the letters of a heading count, and not what it has in brackets: "Variant of" and "PRICE (¥)" are found. */
    static Optional<Column> ofHeading(String heading) {
        String letters = Normalizer.normalize(heading, Normalizer.Form.NFKC).replaceAll("\\(.*|\\P{L}", "");
        return Stream.of(values())
                .filter(column -> column.name().replace("_", "").equalsIgnoreCase(letters))
                .findFirst();
    }

    static Column ofField(String field) {
        return Stream.of(values())
                .filter(column -> column.field.equals(field))
                .findFirst()
                .orElseThrow();
    }
}
