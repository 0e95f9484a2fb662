package dev.stampede.order.shipping;

import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderFilter;
import dev.stampede.order.orders.OrderMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Reads and writes the shipments of many orders at once. A list travels as JSON. */
@Mapper
interface ParcelMapper {

    record TrackedOrder(String id, String trackingNumber) {}

    @Select("<script>SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE id IN " + OrderMapper.IDS
            + " ORDER BY id FOR UPDATE</script>")
    List<Order> lock(@Param("ids") List<String> ids);

    /** It reads all paid orders, because an index on the number would slow every purchase. */
    @Select("<script>SELECT id, " + OrderFilter.TRACKING_NUMBER + " AS tracking_number FROM orders"
            + " WHERE status IN ('PAID', 'REFUNDING', 'REFUNDED') AND " + OrderFilter.TRACKING_NUMBER + " IN "
            + OrderMapper.IDS + "</script>")
    List<TrackedOrder> withTrackingNumbers(@Param("ids") List<String> upperCaseNumbers);

    @Update("""
            UPDATE JSON_TABLE(#{shipmentsJson}, '$[*]' COLUMNS (
                order_id CHAR(28) CHARACTER SET ascii COLLATE ascii_bin PATH '$.orderId', new_shipment JSON PATH '$.shipment')) parcels
            STRAIGHT_JOIN orders ON id = order_id
            SET shipment = new_shipment""")
    void setShipments(String shipmentsJson);
}
