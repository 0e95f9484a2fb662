package seckill;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface OrderMapper extends BaseMapper<Order> {

    @Select("SELECT * FROM orders WHERE sale_id = #{saleId}")
    List<Order> selectBySale(long saleId);

    /** Is idempotent: an order that is there already stays as it is. */
    @Insert("INSERT INTO orders VALUES (#{id}, #{saleId}, #{buyer}) ON DUPLICATE KEY UPDATE id = id")
    void insertIfAbsent(Order order);
}
