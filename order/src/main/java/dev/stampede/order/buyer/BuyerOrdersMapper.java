package dev.stampede.order.buyer;

import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Every place in order's schema that has a buyer's personal data. {@code after-restore.sql} erases the same. */
@Mapper
interface BuyerOrdersMapper {

    @Select("""
            SELECT EXISTS (SELECT 1 FROM orders FORCE INDEX (by_buyer) WHERE buyer_id = #{buyerId}
                AND (status IN ('UNPAID', 'REFUNDING') OR (status = 'PAID' AND shipment IS NULL)))""")
    boolean hasOpen(long buyerId);

    @Update("UPDATE orders SET address = NULL WHERE buyer_id = #{buyerId}")
    void eraseAddresses(long buyerId);

    @Update(
            "UPDATE orders o STRAIGHT_JOIN payments ON order_id = o.id SET buyer_address = NULL WHERE buyer_id = #{buyerId}")
    void eraseIpAddresses(long buyerId);

    @Delete("""
            DELETE m FROM orders o STRAIGHT_JOIN webhook_messages m ON order_id = o.id
            WHERE buyer_id = #{buyerId} AND type = 'order.address_changed'""")
    void deleteAddressMessages(long buyerId);

    @Update("""
            UPDATE orders o STRAIGHT_JOIN webhook_messages ON order_id = o.id SET body = JSON_REMOVE(body, '$.data.address')
            WHERE buyer_id = #{buyerId}""")
    void eraseAddressesInMessages(long buyerId);
}
