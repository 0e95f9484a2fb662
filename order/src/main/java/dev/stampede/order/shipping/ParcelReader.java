package dev.stampede.order.shipping;

import com.google.common.primitives.Ints;
import dev.stampede.chassis.sheet.Sheet;
import dev.stampede.chassis.sheet.SheetRow;
import dev.stampede.common.api.BadInput;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.validation.Validator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Turns a sheet's rows into one parcel for each order, and notes what is wrong with each. */
final class ParcelReader {

    record Parcel(int row, String orderId, NewShipment shipment) {}

    private static final int MAX_PARCELS = 50_000;

    private final Sheet<ParcelColumn> sheet;
    private final String defaultCarrier;
    private final Validator validator;
    private final SortedMap<String, Parcel> byOrderId = new TreeMap<>();
    private int rowsWithoutNumber;

    ParcelReader(Sheet<ParcelColumn> sheet, String defaultCarrier, Validator validator) {
        this.sheet = sheet;
        this.defaultCarrier = defaultCarrier;
        this.validator = validator;
    }

    /** In the order of the orders' ids, which is the order to lock them in. */
    List<Parcel> read() {
        sheet.read(row -> {
            if (row.cell(ParcelColumn.TRACKING_NUMBER).isEmpty()) {
                rowsWithoutNumber++;
            } else if (!row.leftOut()) {
                toParcel(row).ifPresent(this::add);
            }
            if (byOrderId.size() > MAX_PARCELS) {
                sheet.errors().add(row.number(), null, ErrorCode.TOO_MANY_PARCELS.with(MAX_PARCELS));
            }
            return byOrderId.size() <= MAX_PARCELS;
        });
        return List.copyOf(byOrderId.values());
    }

    int rowsWithoutNumber() {
        return rowsWithoutNumber;
    }

    /** An export has a row for each item, so an order may come several times with the same parcel. */
    private void add(Parcel parcel) {
        Parcel first = byOrderId.putIfAbsent(parcel.orderId(), parcel);
        if (first != null && !first.shipment().equals(parcel.shipment())) {
            sheet.errors().add(parcel.row(), ParcelColumn.ORDER_ID, ErrorCode.ORDER_REPEATED.with(first.row()));
        }
    }

    private Optional<Parcel> toParcel(SheetRow<ParcelColumn> row) {
        var problems = new EnumMap<ParcelColumn, ApiError>(ParcelColumn.class);
        String orderId = row.text(ParcelColumn.ORDER_ID).toLowerCase(Locale.ROOT);
        if (!Ids.isTimeId(orderId)) {
            problems.put(
                    ParcelColumn.ORDER_ID,
                    row.beginsWithTotal()
                            ? ErrorCode.TOTALS_ROW.with()
                            : ErrorCode.UNKNOWN_ORDER.with(row.text(ParcelColumn.ORDER_ID)));
        }
        if (row.isShortened(ParcelColumn.TRACKING_NUMBER)) {
            problems.put(ParcelColumn.TRACKING_NUMBER, ErrorCode.CELL_SHORTENED.with(ParcelColumn.TRACKING_NUMBER));
        }
        String revision = row.text(ParcelColumn.ADDRESS_REVISION);
        if (!revision.matches("\\d{0,9}")) {
            problems.put(
                    ParcelColumn.ADDRESS_REVISION,
                    ErrorCode.CELL_NOT_WHOLE.with(ParcelColumn.ADDRESS_REVISION, revision));
        }
        String carrier = row.cell(ParcelColumn.CARRIER).isEmpty() ? defaultCarrier : row.text(ParcelColumn.CARRIER);
        if (carrier.isEmpty()) {
            problems.put(ParcelColumn.CARRIER, ErrorCode.CELL_EMPTY.with(ParcelColumn.CARRIER));
        }
        var shipment =
                new NewShipment(carrier, row.text(ParcelColumn.TRACKING_NUMBER), Ints.tryParse(revision), null, null);
        validator.validate(shipment).forEach(violation -> {
            ParcelColumn column = switch (violation.getPropertyPath().toString()) {
                case "carrier" -> ParcelColumn.CARRIER;
                case "trackingNumber" -> ParcelColumn.TRACKING_NUMBER;
                default -> ParcelColumn.ADDRESS_REVISION;
            };
            problems.putIfAbsent(column, BadInput.violated(column.wireName(), violation));
        });
        problems.forEach((column, problem) -> sheet.errors().add(row.number(), column, problem));
        return problems.isEmpty() ? Optional.of(new Parcel(row.number(), orderId, shipment)) : Optional.empty();
    }
}
