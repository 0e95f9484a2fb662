package dev.stampede.order.orders;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.stampede.common.handover.SaleTerms;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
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

    /** A null lets everything through. {@code stuck} lets through only those whose payment has a problem. */
    record Filter(
            @Nullable Long buyerId,
            @Nullable Long saleId,
            @Nullable OrderStatus status,
            boolean stuck) {}

    /** An order that is past its deadline. */
    record Overdue(String id, @Nullable Long saleId) {}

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

    @Select("""
            <script>SELECT * FROM orders WHERE id &lt; #{before}
            <if test="only.buyerId != null">AND buyer_id = #{only.buyerId}</if>
            <if test="only.saleId != null">AND sale_id = #{only.saleId}</if>
            <if test="only.status != null">AND status = #{only.status}</if>
            <if test="only.stuck">AND id IN (SELECT order_id FROM payments WHERE followed = TRUE AND problem IS NOT NULL)</if>
            ORDER BY id DESC LIMIT #{count}</script>""")
    List<Order> newest(Filter only, String before, int count);

    @Select(
            "SELECT * FROM orders FORCE INDEX (by_sale) WHERE sale_id = #{saleId} AND id > #{after} ORDER BY id LIMIT #{count}")
    List<Order> ofSale(long saleId, String after, int count);

    @Select("""
            SELECT id, sale_id FROM orders FORCE INDEX (by_deadline)
            WHERE status = 'UNPAID' AND payment_started = FALSE AND pay_by <= #{now}
            ORDER BY pay_by LIMIT #{skip}, #{count}""")
    List<Overdue> overdueUnstarted(Instant now, int skip, int count);

    /** Only the transaction that ends an order can see it so, because it goes on to {@link #letGoOfStock}. */
    @Select("<script>SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE id IN " + IDS
            + " AND holds_stock AND status NOT IN ('UNPAID', 'PAID')</script>")
    List<Order> endedButHoldingStock(@Param("ids") List<String> ids);

    @Update("<script>UPDATE orders SET holds_stock = FALSE WHERE id IN " + IDS + "</script>")
    void letGoOfStock(@Param("ids") List<String> ids);
}
