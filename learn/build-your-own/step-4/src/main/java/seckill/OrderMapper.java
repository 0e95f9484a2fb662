package seckill;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface OrderMapper extends BaseMapper<Order> {

    @Select("SELECT * FROM orders WHERE sale_id = #{saleId}")
    List<Order> selectBySale(long saleId);

    @Select("SELECT * FROM orders WHERE sale_id = #{saleId} AND buyer = #{buyer}")
    @Nullable
    Order selectByBuyer(long saleId, long buyer);
}
