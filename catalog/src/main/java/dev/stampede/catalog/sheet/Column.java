package dev.stampede.catalog.sheet;

import dev.stampede.chassis.sheet.SheetColumn;
import dev.stampede.contracts.WireName;
import java.util.List;
import java.util.stream.Stream;

/** The columns of the file, in the order of an export. Their labels are the page's, and those of other shops' exports. */
@SuppressWarnings("ImmutableEnumChecker") // The list of labels cannot be changed.
enum Column implements WireName, SheetColumn {
    SKU("sku", "货号", "商品编码"),
    NAME("name", "Product name", "Product", "商品名称", "商品", "名称"),
    PRICE("priceCents", "Price in yuan", "Regular price", "价格", "售价", "单价"),
    STOCK("stock", "Units in stock", "Stock on hand", "库存件数", "库存", "库存数量"),
    DESCRIPTION("description", "描述", "商品描述"),
    IMAGE("imageUrl", "Picture's address", "Picture", "Images", "图片地址", "图片"),
    VARIANT_OF("variantOf", "Parent", "Parent SKU", "Parent's SKU", "所属商品", "所属商品的 SKU"),
    OPTION("option", "Option, such as a size", "Options", "Option values", "Attribute value", "规格，如尺码", "规格", "尺码"),
    STOCK_AT_EXPORT(""),
    STOCK_REVISION("");

    /** The same thing in a product's JSON, if it is there. */
    private final String field;

    private final List<String> labels;

    Column(String field, String... labels) {
        this.field = field;
        this.labels = List.of(labels);
    }

    static Column ofField(String field) {
        return Stream.of(values())
                .filter(column -> column.field.equals(field))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String wireName() {
        return WireName.super.wireName();
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    /** A colour and a size make one option. */
    @Override
    public boolean joinsCells() {
        return this == OPTION;
    }

    @Override
    public boolean allowsLineBreaks() {
        return this == DESCRIPTION;
    }
}
