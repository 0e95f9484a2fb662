package dev.stampede.order.payment;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code restores}, which gets a row each time a backup is restored, and the marking of payments after that. A
 * page of orders has the ids above {@code after}, up to {@code last}.
 */
@Mapper
public interface RestoreMapper {

    /**
     * What still waits after a restore.
     *
     * @param restoredAt the time of the last restore; null if there was none
     * @param onHold whether all shipping and all webhooks wait for the admin
     * @param paymentsToCheck the orders that the payment provider has yet to confirm
     */
    record RestoreState(@Nullable Instant restoredAt, boolean onHold, long paymentsToCheck) {}

    @Select("""
            SELECT MAX(restored_at) AS restored_at, COALESCE(MAX(on_hold), FALSE) AS on_hold,
                (SELECT COUNT(*) FROM payments WHERE needs_check) AS payments_to_check
            FROM restores""")
    RestoreState state();

    /** The orders that were unpaid in the backup, and may have been paid and shipped since. */
    @Select("""
            SELECT COUNT(*) FROM payments STRAIGHT_JOIN orders ON id = order_id
            WHERE needs_check = TRUE AND status = 'UNPAID'""")
    long countUncheckedUnpaid();

    @Update("UPDATE restores SET on_hold = FALSE WHERE on_hold")
    void liftHold();

    @Select("SELECT COUNT(*) > 0 FROM restores WHERE NOT payments_marked")
    boolean isMarkingDue();

    @Update("UPDATE restores SET payments_marked = TRUE")
    void finishMarking();

    /** True for an order from before a restore that could not carry shipments over, until the admin has looked. */
    @Select("SELECT EXISTS (SELECT * FROM restores WHERE on_hold AND restored_at > #{orderCreatedAt})")
    boolean mayHaveLostShipment(Instant orderCreatedAt);

    /** Present if the replaced data had started the order's refund. True if its units were back on sale there. */
    @Select("SELECT restock FROM restored_refunds WHERE order_id = #{orderId}")
    Optional<Boolean> restockOfRestoredRefund(String orderId);

    @Select("SELECT EXISTS (SELECT * FROM payments)")
    boolean hasPayments();

    @Select("SELECT created_at FROM orders ORDER BY id DESC LIMIT 1")
    Optional<Instant> newestOrderTime();

    @Select("SELECT id FROM orders WHERE id > #{after} ORDER BY id LIMIT #{count}")
    List<String> orderIdsAfter(String after, int count);

    /** From now on, only the provider's answer ends these orders. */
    @Update("""
            UPDATE orders FORCE INDEX (PRIMARY) SET payment_started = TRUE
            WHERE id > #{after} AND id <= #{last} AND status = 'UNPAID'""")
    void startUnpaid(String after, String last);

    /**
     * Only an unpaid order can have opened more trades since the backup. The payments stop being followed, so that they
     * wait for the poller's spare time and do not fill its queue.
     */
    @Insert("""
            INSERT INTO payments (order_id, next_prepay_at, followed, needs_check, check_all_trades)
            SELECT id, NOW(3), FALSE, TRUE, status = 'UNPAID' FROM orders FORCE INDEX (PRIMARY)
            WHERE id > #{after} AND id <= #{last} AND payment_started
                AND (status IN ('UNPAID', 'REFUNDING') OR COALESCE(paid_at, pay_by) > #{refundableSince})
            ON DUPLICATE KEY UPDATE followed = FALSE, problem = NULL, needs_check = TRUE,
                check_all_trades = check_all_trades OR status = 'UNPAID'""")
    void markPayments(String after, String last, Instant refundableSince);
}
