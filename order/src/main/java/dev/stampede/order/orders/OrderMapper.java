package dev.stampede.order.orders;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.Wrappers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code orders}. {@link Transitions} changes their status. */
@Mapper
public interface OrderMapper extends BaseMapper<Order> {

    /** The parameter {@code ids} as an SQL list. It must not be empty. */
    String IDS = "<foreach collection='ids' item='id' open='(' separator=',' close=')'>#{id}</foreach>";

    /** The number of some orders, and the sum of their totals. */
    record OrderSum(long count, long totalCents) {}

    /** The first deadline among a sale's unpaid orders. The orders from carts have no sale, and count as one. */
    record FirstDeadline(@Nullable Long saleId, Instant payBy) {}

    record HeldOrder(String id, ShippingHold hold) {}

    @Select("SELECT * FROM orders WHERE id = #{id} FOR UPDATE")
    Order lock(String id);

    /** Every shopper asks for this, so it is written out. {@link #newest} builds its SQL anew for each call. */
    @Select("""
            SELECT * FROM orders FORCE INDEX (by_buyer)
            WHERE buyer_id = #{buyerId} AND id < #{before} AND (#{status} IS NULL OR status = #{status})
            ORDER BY id DESC LIMIT #{count}""")
    List<Order> newestOfBuyer(long buyerId, @Nullable OrderStatus status, String before, int count);

    default List<Order> newest(OrderFilter only, String before, int count) {
        return selectList(only.toQuery().lt("id", before).orderByDesc("id").last("LIMIT " + count));
    }

    /** MyBatis-Plus turns the query into the WHERE clause, with its values as parameters. */
    @Select("SELECT COUNT(*) AS count, COALESCE(SUM(total_cents), 0) AS total_cents FROM orders ${ew.customSqlSegment}")
    OrderSum sum(@Param("ew") QueryWrapper<Order> query);

    /** MySQL reads one index entry for each sale (a loose index scan), however many orders it has. */
    @Select("""
            SELECT sale_id, MIN(pay_by) AS pay_by FROM orders FORCE INDEX (by_deadline)
            WHERE status = 'UNPAID' AND payment_started = FALSE
            GROUP BY status, payment_started, sale_id HAVING MIN(pay_by) <= #{time}""")
    List<FirstDeadline> salesWithUnstartedDueBy(Instant time);

    @Select("""
            SELECT id FROM orders FORCE INDEX (by_deadline)
            WHERE status = 'UNPAID' AND payment_started = FALSE AND sale_id <=> #{saleId} AND pay_by <= #{now}
            ORDER BY pay_by LIMIT #{skip}, #{count}""")
    List<String> overdueUnstarted(@Nullable Long saleId, Instant now, int skip, int count);

    default List<Order> unpaidAndDueBefore(List<String> ids, Instant time) {
        return selectList(Wrappers.<Order>query()
                .in("id", ids)
                .eq("status", OrderStatus.UNPAID)
                .lt("pay_by", time)
                .orderByAsc("id"));
    }

    @Update("""
            UPDATE orders SET pay_by = #{payBy}, pay_by_limit = #{limit}
            WHERE id = #{id} AND status = 'UNPAID' AND pay_by < #{payBy}""")
    void extendDeadline(String id, Instant payBy, Instant limit);

    /**
     * Orders that have ended and still hold stock. Only the transaction that ends one sees that, as it then calls {@link #letGoOfStock}. A restore can
     * leave an unpaid order with a shipment, and those units are gone.
     */
    @Select("<script>SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE id IN " + IDS
            + " AND holds_stock AND status IN ('CANCELLED', 'EXPIRED') AND shipment IS NULL</script>")
    List<Order> endedButHoldingStock(@Param("ids") List<String> ids);

    @Update("<script>UPDATE orders SET holds_stock = FALSE WHERE id IN " + IDS + "</script>")
    void letGoOfStock(@Param("ids") List<String> ids);

    @Select("<script>SELECT order_id FROM payments WHERE cancel_asked AND order_id IN " + IDS + "</script>")
    Set<String> askedToCancel(@Param("ids") List<String> ids);

    @Update("UPDATE orders SET address = #{json} WHERE id = #{id}")
    void setAddress(String id, String json);

    @Update("UPDATE orders SET shipment = #{json} WHERE id = #{id}")
    void setShipment(String id, String json);

    @Select(
            "SELECT address FROM orders FORCE INDEX (by_buyer) WHERE buyer_id = #{buyerId} AND address IS NOT NULL ORDER BY id DESC LIMIT 1")
    Optional<String> lastAddressOf(long buyerId);

    /** By order id. An order that has no hold is left out. */
    default Map<String, ShippingHold> holdsOf(List<Order> orders) {
        if (orders.isEmpty()) {
            return Map.of();
        }
        return heldAmong(orders.stream().map(Order::id).toList()).stream()
                .collect(Collectors.toMap(HeldOrder::id, HeldOrder::hold));
    }

    @Select("<script>SELECT id, IF(EXISTS (SELECT 1 FROM restores WHERE on_hold), 'RESTORE', 'PAYMENT_CHECK') AS hold"
            + " FROM orders WHERE id IN " + IDS + " AND " + ShippingHold.APPLIES + "</script>")
    List<HeldOrder> heldAmong(@Param("ids") List<String> ids);
}
