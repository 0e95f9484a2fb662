package seckill;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface OrderMapper extends BaseMapper<Order> {

    @Select("SELECT id, sale_id, buyer, status FROM orders WHERE sale_id = #{saleId} AND status IN ('UNPAID', 'PAID')")
    List<Order> selectBySale(long saleId);

    /** One statement and one commit for them all. It is idempotent: an order that is there already stays as it is. */
    @Insert("""
            <script>
            INSERT INTO orders VALUES
            <foreach collection='list' item='order' separator=','>
                (#{order.id}, #{order.saleId}, #{order.buyer}, 'UNPAID',
                NOW(3) + INTERVAL (SELECT pay_within_seconds FROM sales WHERE sales.id = #{order.saleId}) SECOND)
            </foreach>
            ON DUPLICATE KEY UPDATE id = id
            </script>""")
    void insertIfAbsent(List<Order> orders);

    /** Paying, cancelling and expiring race each other. The guard on the old status lets only one of them through. */
    @Update("UPDATE orders SET status = #{to} WHERE id = #{id} AND status = #{from}")
    void changeStatus(long id, Order.Status from, Order.Status to);

    @Select("SELECT id FROM orders WHERE status = 'CANCELLING' OR (status = 'UNPAID' AND pay_by < NOW(3)) LIMIT 1000")
    List<Long> selectIdsToCancel();
}
