package dev.stampede.sandbox.trade;

import java.time.Instant;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** Pay, close and refund race, so each guard is in its statement. False means that the guard refused. */
@Mapper
interface TradeMapper {

    /** Locks an existing row for writing. A failed plain INSERT would share its lock, and two repeats would deadlock. */
    @Insert("""
            INSERT INTO trades (out_trade_no, fingerprint, description, attach, notify_url, total_cents, expires_at)
            VALUES (#{it.outTradeNo}, #{fingerprint}, #{it.description}, #{it.attach}, #{it.notifyUrl},
                #{it.amount.total}, #{expiresAt})
            ON DUPLICATE KEY UPDATE out_trade_no = out_trade_no""")
    void createIfAbsent(Prepay it, String fingerprint, Instant expiresAt);

    @Update("""
            UPDATE trades SET code_url = #{codeUrl}, code_expires_at = #{expiresAt}
            WHERE out_trade_no = #{outTradeNo} AND state = 'NOTPAY' AND fingerprint = #{fingerprint}""")
    boolean replaceCode(String outTradeNo, String fingerprint, String codeUrl, Instant expiresAt);

    @Insert("INSERT INTO codes (code_url, out_trade_no) VALUES (#{codeUrl}, #{outTradeNo})")
    void rememberCode(String codeUrl, String outTradeNo);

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
    boolean promiseRefund(String outTradeNo, long cents);

    @Update("UPDATE trades SET queries = queries + 1 WHERE out_trade_no = #{outTradeNo}")
    void countQuery(String outTradeNo);

    @Select("SELECT * FROM trades WHERE out_trade_no = #{outTradeNo}")
    Optional<Trade> find(String outTradeNo);

    @Select("SELECT * FROM trades WHERE out_trade_no = #{outTradeNo} FOR UPDATE")
    Optional<Trade> lock(String outTradeNo);

    @Select("SELECT out_trade_no FROM trades WHERE transaction_id = #{transactionId}")
    Optional<String> numberOfTransaction(String transactionId);

    @Select("SELECT out_trade_no FROM codes WHERE code_url = #{codeUrl}")
    Optional<String> numberOfCode(String codeUrl);
}
