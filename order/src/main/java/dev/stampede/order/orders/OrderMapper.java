package dev.stampede.order.orders;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code orders}. */
@Mapper
public interface OrderMapper extends BaseMapper<Order> {

    /** Newest first. A null filter lets everything through. */
    @Select("""
            <script>SELECT * FROM orders WHERE id &lt; #{before}
            <if test="buyerId != null">AND buyer_id = #{buyerId}</if>
            <if test="saleId != null">AND sale_id = #{saleId}</if>
            <if test="status != null">AND status = #{status}</if>
            ORDER BY id DESC LIMIT #{count}</script>""")
    List<Order> newest(
            @Nullable Long buyerId, @Nullable Long saleId, @Nullable OrderStatus status, String before, int count);

    @Select(
            "SELECT * FROM orders FORCE INDEX (by_sale) WHERE sale_id = #{saleId} AND id > #{after} ORDER BY id LIMIT #{count}")
    List<Order> ofSale(long saleId, String after, int count);

    /** False if the order no longer awaits payment. */
    @Update("UPDATE orders SET status = 'CANCELLED' WHERE id = #{id} AND status = 'UNPAID'")
    boolean markCancelled(String id);

    /** True only for the one call that turns the flag. */
    @Update("UPDATE orders SET holds_stock = FALSE WHERE id = #{id} AND holds_stock")
    boolean letGoOfStock(String id);
}
