package dev.stampede.sandbox.refund;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface RefundMapper {

    @Insert("""
            INSERT INTO refunds (out_refund_no, refund_id, out_trade_no, refund_cents, notify_url, created_at)
            VALUES (#{outRefundNo}, #{refundId}, #{outTradeNo}, #{refundCents}, #{notifyUrl}, #{createdAt})""")
    void create(Refund refund);

    @Select("SELECT * FROM refunds WHERE out_refund_no = #{outRefundNo}")
    Optional<Refund> find(String outRefundNo);

    @Select("SELECT * FROM refunds WHERE out_trade_no = #{outTradeNo} ORDER BY created_at")
    List<Refund> ofTrade(String outTradeNo);

    @Select("SELECT * FROM refunds WHERE succeeded_at IS NULL AND created_at <= #{time} ORDER BY created_at LIMIT 200")
    List<Refund> processingSince(Instant time);

    /** False if it had succeeded before. */
    @Update("UPDATE refunds SET succeeded_at = #{now} WHERE out_refund_no = #{outRefundNo} AND succeeded_at IS NULL")
    boolean markSucceeded(String outRefundNo, Instant now);
}
