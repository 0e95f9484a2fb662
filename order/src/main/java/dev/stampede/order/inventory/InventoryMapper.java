package dev.stampede.order.inventory;

import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The tables {@code inventory} and {@code inventory_restocks}. */
@Mapper
public interface InventoryMapper {

    @Select("SELECT available FROM inventory WHERE product_id = #{productId}")
    Optional<Long> available(long productId);

    /** False if there are fewer. */
    @Update(
            "UPDATE inventory SET available = available - #{units} WHERE product_id = #{productId} AND available >= #{units}")
    boolean take(long productId, int units);

    @Update("UPDATE inventory SET available = available + #{units} WHERE product_id = #{productId}")
    void add(long productId, int units);

    /** Does nothing to a product that has had stock before. */
    @Insert("""
            INSERT INTO inventory (product_id, available) VALUES (#{productId}, #{units})
            ON DUPLICATE KEY UPDATE product_id = product_id""")
    void open(long productId, int units);

    @Select("SELECT available FROM inventory WHERE product_id = #{productId} FOR UPDATE")
    long lock(long productId);

    @Select("""
            SELECT quantity FROM inventory_restocks
            WHERE product_id = #{productId} AND admin_id = #{adminId} AND request_key = #{key}""")
    Optional<Integer> restockedQuantity(long productId, long adminId, String key);

    @Insert("""
            INSERT INTO inventory_restocks (product_id, admin_id, request_key, quantity)
            VALUES (#{productId}, #{adminId}, #{key}, #{quantity})""")
    void recordRestock(long productId, long adminId, String key, int quantity);
}
