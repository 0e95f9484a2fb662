package dev.stampede.seckill.sale;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.Wrappers;
import dev.stampede.common.api.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The tables {@code sales} and {@code restocks}. */
@Mapper
public interface SaleMapper extends BaseMapper<Sale> {

    default Sale require(long id) {
        return Optional.ofNullable(selectById(id))
                .orElseThrow(() -> Problem.notFound("sale", id).asException());
    }

    /** Only right in the transaction that made the row. */
    @Select("SELECT * FROM sales WHERE id = LAST_INSERT_ID()")
    Sale justCreated();

    default List<Sale> notEnded(Instant now) {
        return selectList(Wrappers.<Sale>query().gt("ends_at", now).orderByAsc("starts_at"));
    }

    @Select("SELECT COUNT(*) FROM sales WHERE ends_at > #{now}")
    int countNotEnded(Instant now);

    /** Changes when a sale is made, restocked or closed, or ends. It costs far less than reading the rows. */
    @Select("SELECT COALESCE(SUM(CRC32(CONCAT_WS(' ', id, total, ends_at))), 0) FROM sales WHERE ends_at > #{now}")
    long checksumOfNotEnded(Instant now);

    default List<Sale> newest(long before, int count) {
        return selectList(
                Wrappers.<Sale>query().lt("id", before).orderByDesc("id").last("LIMIT " + count));
    }

    default boolean hasDemo(String demoKey) {
        return exists(Wrappers.<Sale>query().eq("demo_key", demoKey));
    }

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    Sale lock(long id);

    @Update("UPDATE sales SET ends_at = LEAST(ends_at, #{now}) WHERE id = #{id}")
    void close(long id, Instant now);

    @Update("UPDATE sales SET total = total + #{quantity} WHERE id = #{id}")
    void addStock(long id, int quantity);

    @Select(
            "SELECT quantity FROM restocks WHERE sale_id = #{saleId} AND admin_id = #{adminId} AND request_key = #{key}")
    Optional<Integer> restockedQuantity(long saleId, long adminId, String key);

    @Insert(
            "INSERT INTO restocks (sale_id, admin_id, request_key, quantity) VALUES (#{saleId}, #{adminId}, #{key}, #{quantity})")
    void recordRestock(long saleId, long adminId, String key, int quantity);
}
