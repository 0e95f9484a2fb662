package dev.stampede.order.shipping;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.stampede.chassis.sheet.RowErrors;
import dev.stampede.chassis.sheet.Sheet;
import dev.stampede.chassis.sheet.SheetLayout;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.order.orders.Address;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.Shipment;
import dev.stampede.order.orders.ShippingHold;
import dev.stampede.order.shipping.ParcelReader.Parcel;
import dev.stampede.order.shipping.ParcelsRecorded.OrderShipment;
import jakarta.validation.Validator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Records the parcels of a sheet, by the same rules as a single one: all of them, or none. */
@Component
class ParcelImport {

    /**
     * What an import did, or would do.
     *
     * @param unchanged the orders that have their row's parcel already
     * @param withoutNumber the rows that were skipped because they have no tracking number
     * @param preview the first new parcels
     * @param warnings the first rows whose tracking number another order has too
     */
    record ParcelResult(
            int shipped,
            int unchanged,
            int withoutNumber,
            SheetLayout layout,
            List<ParcelPreview> preview,
            List<RowErrors.RowError> warnings) {}

    record ParcelPreview(int row, String orderId, @Nullable Address address, String carrier, String trackingNumber) {}

    private static final int ORDERS_PER_QUERY = 1000;
    private static final int PREVIEW_ROWS = 200;

    private final ParcelMapper rows;
    private final OrderMapper orders;
    private final Validator validator;
    private final ApplicationEventPublisher events;

    ParcelImport(ParcelMapper rows, OrderMapper orders, Validator validator, ApplicationEventPublisher events) {
        this.events = events;
        this.rows = rows;
        this.orders = orders;
        this.validator = validator;
    }

    /** It changes nothing if the sheet has errors afterwards. */
    @Transactional
    ParcelResult run(Sheet<ParcelColumn> sheet, String defaultCarrier, boolean dryRun) {
        var reader = new ParcelReader(sheet, defaultCarrier, validator);
        List<Parcel> parcels = reader.read();
        var shipments = new ArrayList<OrderShipment>();
        var previews = new ArrayList<ParcelPreview>();
        for (List<Parcel> batch : Lists.partition(parcels, ORDERS_PER_QUERY)) {
            List<Order> locked = rows.lock(batch.stream().map(Parcel::orderId).toList());
            Map<String, Order> ordersById = Maps.uniqueIndex(locked, Order::id);
            Map<String, ShippingHold> holds = orders.holdsOf(locked);
            for (Parcel parcel : batch) {
                Order order = ordersById.get(parcel.orderId());
                if (order == null) {
                    sheet.errors()
                            .add(parcel.row(), ParcelColumn.ORDER_ID, ErrorCode.UNKNOWN_ORDER.with(parcel.orderId()));
                } else if (isNew(parcel, order, holds.get(order.id()), sheet.errors())) {
                    Shipment shipment = parcel.shipment().toShipment(order);
                    shipments.add(new OrderShipment(order.id(), order.buyerId(), shipment));
                    previews.add(new ParcelPreview(
                            parcel.row(),
                            order.id(),
                            order.readAddress(),
                            shipment.carrier(),
                            shipment.trackingNumber()));
                }
            }
        }
        previews.sort(Comparator.comparingInt(ParcelPreview::row));
        List<RowErrors.RowError> warnings = findRepeatedNumbers(previews);
        if (!dryRun && sheet.errors().isEmpty()) {
            Lists.partition(shipments, ORDERS_PER_QUERY).forEach(batch -> rows.setShipments(Json.write(batch)));
            events.publishEvent(new ParcelsRecorded(shipments));
        }
        return new ParcelResult(
                shipments.size(),
                parcels.size() - shipments.size(),
                reader.rowsWithoutNumber(),
                sheet.layout(),
                previews.stream().limit(PREVIEW_ROWS).toList(),
                warnings);
    }

    private static boolean isNew(Parcel parcel, Order order, @Nullable ShippingHold hold, RowErrors errors) {
        try {
            return parcel.shipment().isNewTo(order, hold);
        } catch (ProblemException refused) {
            Problem problem = refused.problem();
            errors.add(
                    parcel.row(),
                    null,
                    problem.errors().isEmpty()
                            ? problem.code().with()
                            : problem.errors().getFirst());
            return false;
        }
    }

    /** Two orders may share one parcel, so a repeated number is allowed. More often it is a slip. */
    private List<RowErrors.RowError> findRepeatedNumbers(List<ParcelPreview> parcels) {
        var orderIdsByNumber = new HashMap<String, String>();
        for (List<ParcelPreview> batch : Lists.partition(parcels, 10 * ORDERS_PER_QUERY)) {
            rows.withTrackingNumbers(
                            batch.stream().map(ParcelImport::upperCaseNumber).toList())
                    .forEach(order -> orderIdsByNumber.put(order.trackingNumber(), order.id()));
        }
        var warnings = new RowErrors();
        for (ParcelPreview parcel : parcels) {
            String other = orderIdsByNumber.putIfAbsent(upperCaseNumber(parcel), parcel.orderId());
            if (other != null) {
                warnings.add(
                        parcel.row(), ParcelColumn.TRACKING_NUMBER, ErrorCode.TRACKING_NUMBER_REPEATED.with(other));
            }
        }
        return warnings.byRow();
    }

    private static String upperCaseNumber(ParcelPreview parcel) {
        return parcel.trackingNumber().toUpperCase(Locale.ROOT);
    }
}
