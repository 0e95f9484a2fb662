package dev.stampede.order.payment;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.order.orders.OrderMapper;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code payments}. Plain reads and updates use MyBatis-Plus; guarded updates, and those that every payment needs, are written out in SQL. */
@Mapper
public interface PaymentMapper extends BaseMapper<Payment> {

    default Optional<Payment> find(String orderId) {
        return Optional.ofNullable(selectById(orderId));
    }

    /** Lock the order's row first. */
    @Select("SELECT * FROM payments WHERE order_id = #{orderId} FOR UPDATE")
    Payment lock(String orderId);

    /** Empty if the order is paid, ended, overdue or being cancelled. */
    @Select("""
            SELECT payments.* FROM payments JOIN orders ON orders.id = order_id
            WHERE order_id = #{orderId} AND status = 'UNPAID' AND pay_by > #{now} AND NOT cancel_asked""")
    Optional<Payment> findPayable(String orderId, Instant now);

    default long countFollowed() {
        return selectCount(followed());
    }

    /** A page of the order ids of the followed payments. */
    default List<String> followedAfter(String orderId, int count) {
        return selectObjs(followed()
                .select("order_id")
                .gt("order_id", orderId)
                .orderByAsc("order_id")
                .last("LIMIT " + count));
    }

    default List<String> unpaidWithoutProblem(int count) {
        return selectObjs(followed()
                .select("order_id")
                .isNull("transaction_id")
                .isNull("problem")
                .last("LIMIT " + count));
    }

    /** Marked payments that wait for the poller's spare time. The newest come first, as they are the ones to be shipped. */
    @Select("""
            SELECT order_id FROM payments WHERE needs_check = TRUE AND followed = FALSE
            ORDER BY order_id DESC LIMIT #{count}""")
    List<String> waitingForCheck(int count);

    default void follow(List<String> orderIds) {
        update(new UpdateWrapper<Payment>().in("order_id", orderIds).set("followed", true));
    }

    default void requestCancel(String orderId) {
        update(row(orderId).set("cancel_asked", true).set("followed", true));
    }

    default void markRefused(String orderId) {
        update(row(orderId).set("last_refused_at", Instant.now()));
    }

    @Update("UPDATE payments SET transaction_id = #{transactionId} WHERE order_id = #{orderId}")
    void saveTransactionId(String orderId, String transactionId);

    /** Call only in the transaction that changes the order's status. */
    @Update(
            "UPDATE payments SET followed = #{followed}, problem = NULL, requested_at = NOW(3) WHERE order_id = #{orderId}")
    void setFollowed(String orderId, boolean followed);

    /** Inserts the row with the claim on its first prepay call. */
    @Insert("""
            INSERT INTO payments (order_id, method, buyer_address, prepays, next_prepay_at)
            VALUES (#{orderId}, #{request.method}, #{request.buyerAddress}, 1, #{claimEnd})""")
    void insertClaimed(String orderId, CodeRequest request, Instant claimEnd);

    /** Makes the row if there is none. */
    @Insert("""
            INSERT INTO payments (order_id, next_prepay_at, needs_check, check_all_trades)
            VALUES (#{orderId}, NOW(3), TRUE, TRUE)
            ON DUPLICATE KEY UPDATE needs_check = TRUE, check_all_trades = TRUE, followed = TRUE,
                check_requests = check_requests + 1""")
    void markForCheck(String orderId);

    /**
     * Makes the provider's newest trade the order's own. The shop no longer knows that trade's method or code, so the
     * buyer's next request replaces it. Until then the code that the buyer has can be paid.
     */
    @Update("""
            UPDATE payments SET trade_attempt = GREATEST(trade_attempt, #{attempt}), replacing = TRUE,
                prepays = prepays + 1, code_url = NULL, next_prepay_at = requested_at
            WHERE order_id = #{orderId} AND needs_check AND transaction_id IS NULL""")
    void catchUpWithTrade(String orderId, int attempt);

    /** Does nothing if the payment was marked again during the check. */
    @Update("""
            UPDATE payments SET needs_check = FALSE, check_all_trades = FALSE, followed = TRUE
            WHERE order_id = #{orderId} AND needs_check AND check_requests = #{checkRequestsRead}""")
    void finishCheck(String orderId, int checkRequestsRead);

    /**
     * A claim on the next prepay call: true for one of the callers that have read this count of prepays. The new count is
     * the holder's fencing token, so a holder that was overtaken can write nothing.
     */
    @Update("""
            UPDATE payments SET prepays = prepays + 1, code_url = NULL, next_prepay_at = #{claimEnd},
                replacing = #{replacing}, requested_at = NOW(3)
            WHERE order_id = #{orderId} AND prepays = #{prepaysRead}""")
    boolean claimPrepay(String orderId, int prepaysRead, boolean replacing, Instant claimEnd);

    @Update("""
            UPDATE payments SET code_url = #{codeUrl}, next_prepay_at = #{nextPrepayAt},
                first_code_at = COALESCE(first_code_at, IF(#{codeUrl} IS NULL, NULL, NOW(3)))
            WHERE order_id = #{orderId} AND prepays = #{prepayNumber}""")
    void saveCode(String orderId, int prepayNumber, @Nullable String codeUrl, Instant nextPrepayAt);

    @Update("""
            UPDATE payments SET trade_attempt = trade_attempt + 1, replacing = FALSE,
                method = #{request.method}, buyer_address = #{request.buyerAddress}
            WHERE order_id = #{orderId} AND prepays = #{prepayNumber} AND transaction_id IS NULL""")
    boolean moveToNextTrade(String orderId, int prepayNumber, CodeRequest request);

    @Update("UPDATE payments SET refund_closed = TRUE WHERE order_id = #{orderId} AND refund_attempt = #{attempt}")
    void markRefundClosed(String orderId, int attempt);

    /** Does nothing unless the provider has closed the last refund, so the money cannot go back twice. */
    @Update("""
            UPDATE payments SET refund_attempt = refund_attempt + 1, refund_closed = FALSE, problem = NULL, requested_at = NOW(3)
            WHERE order_id = #{orderId} AND refund_closed""")
    void moveToNextRefund(String orderId);

    /** False if the payment is marked for a check, or has an extra payment to refund. */
    @Update("""
            UPDATE payments SET followed = FALSE, problem = NULL
            WHERE order_id = #{orderId} AND NOT needs_check
                AND NOT EXISTS (SELECT * FROM extra_payments WHERE order_id = #{orderId} AND NOT refunded)""")
    boolean stopFollowing(String orderId);

    /** Does nothing once the payment is no longer followed, because no later check would clear the problem. */
    @Update("UPDATE payments SET problem = #{problem} WHERE order_id = #{orderId} AND followed")
    void saveProblem(String orderId, @Nullable ApiError problem);

    @Update("<script>UPDATE payments FORCE INDEX (PRIMARY) SET problem = #{problem} WHERE order_id IN "
            + OrderMapper.IDS + " AND followed</script>")
    void saveProblemOnAll(List<String> ids, ApiError problem);

    private static QueryWrapper<Payment> followed() {
        return new QueryWrapper<Payment>().eq("followed", true);
    }

    private static UpdateWrapper<Payment> row(String orderId) {
        return new UpdateWrapper<Payment>().eq("order_id", orderId);
    }
}
