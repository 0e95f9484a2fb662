package dev.stampede.order.shipping;

import dev.stampede.chassis.sheet.SheetColumn;
import dev.stampede.contracts.WireName;
import java.util.List;

/** The columns of a sheet of parcels. The export of orders has them too, so it can be filled in and sent back. */
@SuppressWarnings("ImmutableEnumChecker") // The list of labels cannot be changed.
enum ParcelColumn implements WireName, SheetColumn {
    ORDER_ID("Order number", "订单号", "订单编号"),
    CARRIER("Courier", "快递公司", "物流公司"),
    TRACKING_NUMBER("Tracking", "Tracking no", "运单号", "快递单号", "物流单号"),
    ADDRESS_REVISION;

    private final List<String> labels;

    ParcelColumn(String... labels) {
        this.labels = List.of(labels);
    }

    @Override
    public String wireName() {
        return WireName.super.wireName();
    }

    @Override
    public List<String> labels() {
        return labels;
    }
}
