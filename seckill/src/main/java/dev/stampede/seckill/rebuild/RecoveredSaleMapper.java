package dev.stampede.seckill.rebuild;

import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The table {@code recovered_sales}. */
@Mapper
public interface RecoveredSaleMapper {

    /** A sale whose row was copied from Redis, because MySQL did not know it. */
    record RecoveredSale(long saleId, Instant seenAt) {}

    @Select("SELECT sale_id, seen_at FROM recovered_sales ORDER BY sale_id LIMIT 1000")
    List<RecoveredSale> all();

    @Insert("INSERT IGNORE INTO recovered_sales (sale_id, seen_at) VALUES (#{saleId}, #{now})")
    void add(long saleId, Instant now);

    @Delete("DELETE FROM recovered_sales WHERE sale_id = #{saleId}")
    void remove(long saleId);
}
