package dev.stampede.seckill.sale;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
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

    @Insert("""
            INSERT INTO sales (product_id, name, price_cents, total, limit_per_buyer, pay_within_seconds, stock_mode,
                starts_at, ends_at, demo_key, line_opens_at, seed)
            VALUES (#{productId}, #{name}, #{priceCents}, #{total}, #{limitPerBuyer}, #{payWithinSeconds}, #{stockMode},
                #{startsAt}, #{endsAt}, #{demoKey}, #{lineOpensAt}, #{seed})""")
    void create(Sale sale);

    /** Only right in the transaction that made the row. */
    @Select("SELECT * FROM sales WHERE id = LAST_INSERT_ID()")
    Sale justCreated();

    @Select("SELECT * FROM sales WHERE ends_at > #{now} ORDER BY starts_at")
    List<Sale> notEnded(Instant now);

    @Select("SELECT * FROM sales WHERE id < #{before} ORDER BY id DESC LIMIT #{count}")
    List<Sale> newest(long before, int count);

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    Sale lock(long id);

    @Select("SELECT EXISTS (SELECT 1 FROM sales WHERE demo_key = #{demoKey})")
    boolean hasDemo(String demoKey);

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
