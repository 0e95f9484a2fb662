package seckill;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

@Mapper
interface SaleMapper extends BaseMapper<Sale> {

    @Update("UPDATE sales SET stock = stock - 1 WHERE id = #{id}")
    void takeUnit(long id);
}
