package seckill;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

@Mapper
interface SaleMapper extends BaseMapper<Sale> {

    /** False if no unit is left. MySQL locks the row before it looks at the stock, so no two buyers see the same unit. */
    @Update("UPDATE sales SET stock = stock - 1 WHERE id = #{id} AND stock > 0")
    boolean takeUnit(long id);
}
