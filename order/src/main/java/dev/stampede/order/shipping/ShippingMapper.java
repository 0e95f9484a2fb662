package dev.stampede.order.shipping;

import dev.stampede.order.orders.Order;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The columns {@code address} and {@code shipment} of {@code orders}. */
@Mapper
interface ShippingMapper {

    @Select("SELECT * FROM orders WHERE id = #{id} FOR UPDATE")
    Order lock(String id);

    @Update("UPDATE orders SET address = #{json} WHERE id = #{id}")
    void setAddress(String id, String json);

    @Update("UPDATE orders SET shipment = #{json} WHERE id = #{id}")
    void setShipment(String id, String json);

    @Select(
            "SELECT address FROM orders FORCE INDEX (by_buyer) WHERE buyer_id = #{buyerId} AND address IS NOT NULL ORDER BY id DESC LIMIT 1")
    Optional<String> lastAddressOf(long buyerId);
}
