package dev.stampede.sandbox.trade;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Pay, close and refund race, so each guard is in its statement. False means that the guard refused. */
@Mapper
interface TradeMapper extends BaseMapper<Trade> {

    /** Locks an existing row for writing. A failed plain INSERT takes a shared lock, so two repeats would deadlock. */
    @Insert("""
            INSERT INTO trades (out_trade_no, fingerprint, description, attach, notify_url, total_cents, expires_at)
            VALUES (#{it.outTradeNo}, #{fingerprint}, #{it.description}, #{it.attach}, #{it.notifyUrl},
                #{it.amount.total}, #{expiresAt})
            ON DUPLICATE KEY UPDATE out_trade_no = out_trade_no""")
    void createIfAbsent(PrepayRequest it, String fingerprint, Instant expiresAt);

    @Update("""
            UPDATE trades SET code_url = #{codeUrl}, code_expires_at = #{expiresAt}
            WHERE out_trade_no = #{outTradeNo} AND state = 'NOTPAY' AND fingerprint = #{fingerprint}""")
    boolean replaceCode(String outTradeNo, String fingerprint, String codeUrl, Instant expiresAt);

    @Update("""
            UPDATE trades SET state = 'SUCCESS', transaction_id = #{transactionId}, paid_at = #{now}
            WHERE out_trade_no = #{outTradeNo} AND code_url = #{codeUrl}
                AND ((state = 'NOTPAY' AND expires_at > #{now} AND code_expires_at > #{now})
                    OR (#{evenIfLate} AND state IN ('NOTPAY', 'CLOSED')))""")
    boolean markPaid(String outTradeNo, String codeUrl, String transactionId, Instant now, boolean evenIfLate);

    @Update("UPDATE trades SET state = 'CLOSED' WHERE out_trade_no = #{outTradeNo} AND state IN ('NOTPAY', 'CLOSED')")
    boolean markClosed(String outTradeNo);

    @Update("""
            UPDATE trades SET state = 'REFUND', promised_cents = promised_cents + #{cents}
            WHERE out_trade_no = #{outTradeNo} AND state IN ('SUCCESS', 'REFUND')
                AND #{cents} <= total_cents - promised_cents""")
    boolean reserveRefund(String outTradeNo, long cents);

    @Update("UPDATE trades SET promised_cents = promised_cents - #{cents} WHERE out_trade_no = #{outTradeNo}")
    void releaseRefund(String outTradeNo, long cents);

    @Select("""
            SELECT out_trade_no FROM trades
            WHERE out_trade_no = #{orderId} OR out_trade_no BETWEEN CONCAT(#{orderId}, '-1') AND CONCAT(#{orderId}, '-9')
            ORDER BY state = 'SUCCESS' DESC, state = 'REFUND' DESC, LENGTH(out_trade_no) DESC, out_trade_no DESC LIMIT 1""")
    Optional<String> numberOfOrder(String orderId);

    @Update("UPDATE trades SET queries = queries + 1 WHERE out_trade_no = #{outTradeNo}")
    void countQuery(String outTradeNo);

    default Optional<Trade> find(String outTradeNo) {
        return Optional.ofNullable(selectById(outTradeNo));
    }

    @Select("SELECT * FROM trades WHERE out_trade_no = #{outTradeNo} FOR UPDATE")
    Optional<Trade> lock(String outTradeNo);

    default Optional<Trade> withTransactionId(String transactionId) {
        return Optional.ofNullable(selectOne(new QueryWrapper<Trade>().eq("transaction_id", transactionId)));
    }

    @Select("SELECT expires_at <= #{now} OR code_expires_at <= #{now} FROM trades WHERE out_trade_no = #{outTradeNo}")
    boolean isOverdue(String outTradeNo, Instant now);
}
