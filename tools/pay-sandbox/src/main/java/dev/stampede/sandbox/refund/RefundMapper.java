package dev.stampede.sandbox.refund;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface RefundMapper extends BaseMapper<Refund> {

    default Optional<Refund> find(String outRefundNo) {
        return Optional.ofNullable(selectById(outRefundNo));
    }

    @Select("SELECT * FROM refunds WHERE out_trade_no = #{outTradeNo} ORDER BY created_at")
    List<Refund> ofTrade(String outTradeNo);

    default List<Refund> processingSince(Instant time) {
        return selectList(new QueryWrapper<Refund>()
                .isNull("ended_at")
                .le("created_at", time)
                .orderByAsc("created_at")
                .last("LIMIT 200"));
    }

    /** False if it had ended before. */
    @Update(
            "UPDATE refunds SET status = #{status}, ended_at = #{now} WHERE out_refund_no = #{outRefundNo} AND ended_at IS NULL")
    boolean markEnded(String outRefundNo, Refund.Status status, Instant now);

    @Update("UPDATE refunds SET queries = queries + 1 WHERE out_refund_no = #{outRefundNo}")
    void countQuery(String outRefundNo);
}
