package dev.stampede.order.bill;

import dev.stampede.order.provider.BillLine;
import dev.stampede.order.provider.RefundState;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The tables {@code mismatches} and {@code mismatch_refunds}. Adding a line again changes nothing. */
@Mapper
interface MismatchMapper {

    String INSERT = """
            INSERT INTO mismatches
                (reason, trade_number, refund_number, transaction_id, order_id, amount_cents, paid_cents, occurred_at)
            """;

    @Insert(INSERT + """
            VALUES (#{reason}, #{line.tradeNumber}, '', #{line.transactionId}, #{orderId},
                #{line.cents}, #{line.cents}, #{line.occurredAt})
            ON DUPLICATE KEY UPDATE id = id""")
    void addPayment(Mismatch.Reason reason, BillLine.Paid line, @Nullable String orderId);

    @Insert(INSERT + """
            VALUES ('PARTIAL_REFUND', #{line.tradeNumber}, #{line.refundNumber}, #{line.transactionId}, #{orderId},
                #{line.cents}, #{paidCents}, #{line.occurredAt})
            ON DUPLICATE KEY UPDATE id = id""")
    void addPartialRefund(BillLine.Refund line, String orderId, long paidCents);

    @Select("SELECT COUNT(*) > 0 FROM mismatches WHERE trade_number = #{tradeNumber} AND reason = 'WRONG_AMOUNT'")
    boolean hasWrongAmount(String tradeNumber);

    @Select("""
            SELECT CAST(id AS CHAR) AS id, reason, trade_number, transaction_id,
                NULLIF(refund_number, '') AS refund_number, order_id, amount_cents, occurred_at
            FROM mismatches WHERE resolved_at IS NULL AND id < #{beforeId} ORDER BY mismatches.id DESC LIMIT #{count}""")
    List<Mismatch> openBefore(long beforeId, int count);

    @Select("SELECT COUNT(*) FROM mismatches WHERE resolved_at IS NULL")
    long countOpen();

    /** False if there is no such mismatch. */
    @Update("UPDATE mismatches SET resolved_at = COALESCE(resolved_at, NOW(3)) WHERE id = #{id}")
    boolean resolve(long id);

    @Update("""
            UPDATE mismatches SET resolved_at = NOW(3)
            WHERE resolved_at IS NULL AND paid_cents <= (
                SELECT SUM(cents) FROM mismatch_refunds
                WHERE trade_number = mismatches.trade_number AND status = 'SUCCESS')""")
    void resolveRefunded();

    @Insert("""
            INSERT INTO mismatch_refunds (refund_number, trade_number, cents, status)
            VALUES (#{line.refundNumber}, #{line.tradeNumber}, #{line.cents}, #{line.status})
            ON DUPLICATE KEY UPDATE status = IF(#{line.status} = 'SUCCESS', 'SUCCESS', status)""")
    void addRefund(@Param("line") BillLine.Refund line);

    /** The refunds that an open mismatch waits for. They are picked at random, so that slow ones hold up no others. */
    @Select("""
            SELECT refund_number FROM mismatch_refunds
            WHERE status IN ('PROCESSING', 'ABNORMAL')
                AND trade_number IN (SELECT trade_number FROM mismatches WHERE resolved_at IS NULL)
            ORDER BY RAND() LIMIT 200""")
    List<String> unfinishedRefunds();

    @Update(
            "UPDATE mismatch_refunds SET status = #{status} WHERE refund_number = #{refundNumber} AND status <> 'SUCCESS'")
    void saveRefundStatus(String refundNumber, RefundState.Status status);
}
