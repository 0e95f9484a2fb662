package dev.stampede.order.ranking;

import dev.stampede.contracts.catalog.UnitsSold;
import dev.stampede.order.orders.Order;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The table {@code units_sold}. */
@Mapper
public interface UnitsSoldMapper {

    /** Call in the transaction that marks the order paid. */
    default void addOrder(Order order) {
        Order.unitsByProduct(List.of(order)).forEach(this::add);
    }

    /** Call in the transaction that starts a paid order's refund. */
    default void subtractOrder(Order order) {
        Order.unitsByProduct(List.of(order)).forEach((productId, units) -> add(productId, -units));
    }

    @Insert("""
            INSERT INTO units_sold (product_id, units) VALUES (#{productId}, #{units})
            ON DUPLICATE KEY UPDATE units = units + #{units}""")
    void add(long productId, int units);

    @Select(
            "SELECT product_id, units FROM units_sold WHERE units > 0 ORDER BY units DESC, product_id DESC LIMIT #{count}")
    List<UnitsSold> top(int count);
}
