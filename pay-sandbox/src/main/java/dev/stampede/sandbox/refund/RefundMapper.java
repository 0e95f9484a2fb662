package dev.stampede.sandbox.refund;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

@Mapper
interface RefundMapper extends BaseMapper<Refund> {

    default Optional<Refund> find(String outRefundNo) {
        return Optional.ofNullable(selectById(outRefundNo));
    }

    default List<Refund> ofTrade(String outTradeNo) {
        return selectList(
                new QueryWrapper<Refund>().eq("out_trade_no", outTradeNo).orderByAsc("created_at"));
    }

    default List<Refund> processingSince(Instant time) {
        return selectList(new QueryWrapper<Refund>()
                .isNull("succeeded_at")
                .le("created_at", time)
                .orderByAsc("created_at")
                .last("LIMIT 200"));
    }

    /** False if it had succeeded before. */
    @Update("UPDATE refunds SET succeeded_at = #{now} WHERE out_refund_no = #{outRefundNo} AND succeeded_at IS NULL")
    boolean markSucceeded(String outRefundNo, Instant now);
}
