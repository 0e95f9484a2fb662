package dev.stampede.order.orders;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.stampede.common.handover.SaleTerms;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code orders}. */
@Mapper
public interface OrderMapper extends BaseMapper<Order> {

    /** One statement for a sale's batch. {@code insert} would build one for each row, from a template. */
    @Insert("""
            INSERT INTO orders (id, buyer_id, status, items, total_cents, sale_id, quantity, request_key, serials,
                holds_stock, created_at, pay_by)
            SELECT id, buyer_id, 'UNPAID',
                JSON_ARRAY(JSON_OBJECT('productId', CAST(#{terms.productId} AS CHAR), 'name', #{terms.name},
                    'quantity', quantity, 'unitPriceCents', #{terms.priceCents})),
                #{terms.priceCents} * quantity, #{terms.saleId}, quantity, request_key, serials, TRUE, #{now}, #{payBy}
            FROM JSON_TABLE(#{reservationsJson}, '$[*]' COLUMNS (id CHAR(28) PATH '$.id', buyer_id BIGINT PATH '$.buyerId',
                quantity INT PATH '$.quantity', request_key VARCHAR(128) PATH '$.key', serials JSON PATH '$.serials')) batch""")
    void insertForTickets(SaleTerms terms, String reservationsJson, Instant now, Instant payBy);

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
