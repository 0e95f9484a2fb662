package dev.stampede.order.inventory;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.stampede.contracts.inventory.StockLevel;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The tables {@code inventory} and {@code inventory_restocks}. */
@Mapper
public interface InventoryMapper extends BaseMapper<ProductInventory> {

    /** Empty if the product was never restocked. */
    default Optional<Long> available(long productId) {
        return Optional.ofNullable(selectById(productId)).map(ProductInventory::available);
    }

    /** False, and takes nothing, if fewer units are available. */
    @Update(
            "UPDATE inventory SET available = available - #{units} WHERE product_id = #{productId} AND available >= #{units}")
    boolean take(long productId, int units);

    @Update("UPDATE inventory SET available = available + #{units} WHERE product_id = #{productId}")
    void add(long productId, int units);

    @Insert("""
            INSERT INTO inventory (product_id, available) VALUES (#{productId}, #{units})
            ON DUPLICATE KEY UPDATE product_id = product_id""")
    void insertIfAbsent(long productId, int units);

    /** Locks the row until the transaction ends, and returns the available units. */
    @Select("SELECT available FROM inventory WHERE product_id = #{productId} FOR UPDATE")
    long lock(long productId);

    /** Empty if the admin has not used that idempotency key for this product. */
    @Select("""
            SELECT quantity FROM inventory_restocks
            WHERE product_id = #{productId} AND admin_id = #{adminId} AND request_key = #{key}""")
    Optional<Integer> restockedQuantity(long productId, long adminId, String key);

    @Insert("""
            INSERT INTO inventory_restocks (product_id, admin_id, request_key, quantity)
            VALUES (#{productId}, #{adminId}, #{key}, #{quantity})""")
    void recordRestock(long productId, long adminId, String key, int quantity);

    @Update("UPDATE inventory SET available = #{units} WHERE product_id = #{productId}")
    void set(long productId, long units);

    /** Takes a list of product ids. */
    @Select("""
            SELECT product_id, available, last_change AS revision
            FROM JSON_TABLE(#{idsJson}, '$[*]' COLUMNS (id BIGINT PATH '$')) ids STRAIGHT_JOIN inventory ON product_id = id""")
    List<StockLevel> levelsOf(String idsJson);

    /**
     * Takes a list of the catalog's changes, and adds each one's difference once. Rows are locked in the order of their
     * ids, as checkout locks them.
     */
    @Insert("""
            INSERT INTO inventory (product_id, available, last_change)
            SELECT product, units, number FROM JSON_TABLE(#{changesJson}, '$[*]' COLUMNS (
                product BIGINT PATH '$.productId', units BIGINT PATH '$.stock', was BIGINT PATH '$.was',
                number BIGINT PATH '$.number')) changes
            ORDER BY product, number
            ON DUPLICATE KEY UPDATE
                available = IF(number > last_change, GREATEST(0, available + units - COALESCE(was, available)), available),
                last_change = GREATEST(last_change, number)""")
    void applyChanges(String changesJson);
}
