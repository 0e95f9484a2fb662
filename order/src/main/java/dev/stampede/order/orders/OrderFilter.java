package dev.stampede.order.orders;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.toolkit.Wrappers;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which orders a list has. A field that is null filters nothing.
 *
 * @param stuck keeps only the orders whose payment has a problem
 */
public record OrderFilter(
        @Nullable Long buyerId,
        @Nullable Long saleId,
        @Nullable OrderStatus status,
        boolean stuck,
        @Nullable String id,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Boolean shipped,
        boolean held,
        @Nullable PartOfName name,
        @Nullable String trackingNumber) {

    /** A part of the recipient's name, or of the buyer's. {@code buyerIds} are the accounts whose name has it. */
    public record PartOfName(String text, List<Long> buyerIds) {}

    /** In upper case, because a scanner and a keyboard may differ in that. */
    public static final String TRACKING_NUMBER = "UPPER(shipment->>'$.trackingNumber')";

    public static OrderFilter ofBuyer(long buyerId, long saleId) {
        return new OrderFilter(buyerId, saleId, null, false, null, null, null, null, false, null, null);
    }

    public QueryWrapper<Order> toQuery() {
        QueryWrapper<Order> query = Wrappers.<Order>query()
                .eq(buyerId != null, "buyer_id", buyerId)
                .eq(saleId != null, "sale_id", saleId)
                .eq(status != null, "status", status)
                .eq(id != null, "id", id)
                .ge(since != null, "created_at", since)
                .lt(until != null, "created_at", until)
                .apply(shipped != null, "(shipment IS NOT NULL) = {0}", shipped)
                .apply(trackingNumber != null, TRACKING_NUMBER + " = UPPER({0})", trackingNumber)
                .apply(held, ShippingHold.APPLIES)
                .inSql(stuck, "id", "SELECT order_id FROM payments WHERE followed = TRUE AND problem IS NOT NULL");
        // Labels are printed from the orders that are not shipped. So those that must not be shipped are left out.
        if (Boolean.FALSE.equals(shipped)) {
            query.apply(!held, "NOT " + ShippingHold.APPLIES)
                    .notExists(saleId == null, "SELECT 1 FROM test_sales WHERE test_sales.sale_id = orders.sale_id");
        }
        if (name != null) {
            String text = name.text();
            List<Long> buyerIds = name.buyerIds();
            query.and(either -> either.apply("LOCATE(LOWER({0}), LOWER(address->>'$.name')) > 0", text)
                    .or()
                    .in(!buyerIds.isEmpty(), "buyer_id", buyerIds));
        }
        return query;
    }
}
