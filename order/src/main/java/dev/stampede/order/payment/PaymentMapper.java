package dev.stampede.order.payment;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.stampede.order.orders.OrderMapper;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code payments}. Plain reads and updates use MyBatis-Plus; guarded updates are written out in SQL. */
@Mapper
public interface PaymentMapper extends BaseMapper<Payment> {

    default Optional<Payment> find(String orderId) {
        return Optional.ofNullable(selectById(orderId));
    }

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

    default List<String> followedWithoutProblem(int count) {
        return selectObjs(followed().select("order_id").isNull("problem").last("LIMIT " + count));
    }

    default void saveCode(String orderId, @Nullable String codeUrl, Instant nextPrepayAt) {
        update(row(orderId).set("code_url", codeUrl).set("next_prepay_at", nextPrepayAt));
    }

    default void requestCancel(String orderId) {
        update(row(orderId).set("cancel_asked", true));
    }

    default void saveTransactionId(String orderId, String transactionId) {
        update(row(orderId).set("transaction_id", transactionId));
    }

    /** Call only in the transaction that changes the order's status. */
    default void setFollowed(String orderId, boolean followed) {
        update(row(orderId).set("followed", followed).set("problem", null));
    }

    @Insert("""
            INSERT INTO payments (order_id, next_prepay_at) VALUES (#{orderId}, '2000-01-01')
            ON DUPLICATE KEY UPDATE order_id = order_id""")
    void insertIfAbsent(String orderId);

    /** A lease on the prepay call: true for the one caller that may now ask the provider for a code. */
    @Update("""
            UPDATE payments SET code_url = NULL, next_prepay_at = #{until}, prepays = prepays + 1
            WHERE order_id = #{orderId} AND next_prepay_at <= #{now}""")
    boolean claimPrepay(String orderId, Instant now, Instant until);

    /** Does nothing if a callback has recorded a payment meanwhile, because its refund must still be followed. */
    @Update(
            "UPDATE payments SET followed = FALSE, problem = NULL WHERE order_id = #{orderId} AND transaction_id IS NULL")
    void stopFollowingUnpaid(String orderId);

    /** Does nothing once the payment is no longer followed, because no later check would clear the problem. */
    @Update("UPDATE payments SET problem = LEFT(#{problem}, 500) WHERE order_id = #{orderId} AND followed")
    void saveProblem(String orderId, @Nullable String problem);

    @Update("<script>UPDATE payments FORCE INDEX (PRIMARY) SET problem = LEFT(#{problem}, 500) WHERE order_id IN "
            + OrderMapper.IDS + " AND followed</script>")
    void saveProblemOnAll(List<String> ids, String problem);

    private static QueryWrapper<Payment> followed() {
        return new QueryWrapper<Payment>().eq("followed", true);
    }

    private static UpdateWrapper<Payment> row(String orderId) {
        return new UpdateWrapper<Payment>().eq("order_id", orderId);
    }
}
