package dev.stampede.order.checkout;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** The table {@code last_checkouts}. */
@Mapper
interface LastCheckoutMapper extends BaseMapper<LastCheckout> {

    @Insert("INSERT INTO last_checkouts (buyer_id) VALUES (#{buyerId}) ON DUPLICATE KEY UPDATE buyer_id = buyer_id")
    void insertIfAbsent(long buyerId);

    /** Records a new checkout after {@code last}. False if another checkout has come after it already. */
    @Update("""
            UPDATE last_checkouts SET number = number + 1, order_id = #{orderId}
            WHERE buyer_id = #{last.buyerId} AND number = #{last.number}""")
    boolean advance(LastCheckout last, String orderId);
}
