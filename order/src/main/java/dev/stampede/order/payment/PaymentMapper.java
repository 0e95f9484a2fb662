package dev.stampede.order.payment;

import dev.stampede.order.orders.OrderMapper;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code payments}. */
@Mapper
public interface PaymentMapper {

    @Select("SELECT * FROM payments WHERE order_id = #{orderId}")
    Optional<Payment> find(String orderId);

    @Select("<script>SELECT * FROM payments WHERE problem IS NOT NULL AND order_id IN " + OrderMapper.IDS + "</script>")
    List<Payment> withProblemsAmong(@Param("ids") List<String> orderIds);

    @Insert("""
            INSERT INTO payments (order_id, next_prepay_at) VALUES (#{orderId}, '2000-01-01')
            ON DUPLICATE KEY UPDATE order_id = order_id""")
    void open(String orderId);

    /** True for the one caller that may now ask for a code. */
    @Update("""
            UPDATE payments SET code_url = NULL, next_prepay_at = #{until}, prepays = prepays + 1
            WHERE order_id = #{orderId} AND next_prepay_at <= #{now}""")
    boolean claimPrepay(String orderId, Instant now, Instant until);

    @Update("UPDATE payments SET code_url = #{codeUrl}, next_prepay_at = #{until} WHERE order_id = #{orderId}")
    void keepCode(String orderId, @Nullable String codeUrl, Instant until);

    @Update("UPDATE payments SET cancel_asked = TRUE WHERE order_id = #{orderId}")
    void askToCancel(String orderId);

    @Update("UPDATE payments SET transaction_id = #{transactionId} WHERE order_id = #{orderId}")
    void recordMoney(String orderId, String transactionId);

    /** Only in the transaction that changes the order's status. */
    @Update("UPDATE payments SET followed = #{followed}, problem = NULL WHERE order_id = #{orderId}")
    void setFollowed(String orderId, boolean followed);

    /** Does nothing if a callback has brought money meanwhile. */
    @Update(
            "UPDATE payments SET followed = FALSE, problem = NULL WHERE order_id = #{orderId} AND transaction_id IS NULL")
    void stopFollowingUnpaid(String orderId);

    @Update("UPDATE payments SET problem = LEFT(#{problem}, 500) WHERE order_id = #{orderId} AND followed")
    void noteProblem(String orderId, @Nullable String problem);

    @Select("SELECT COUNT(*) FROM payments WHERE followed = TRUE")
    long countFollowed();

    @Select(
            "SELECT order_id FROM payments WHERE followed = TRUE AND order_id > #{after} ORDER BY order_id LIMIT #{count}")
    List<String> followedAfter(String after, int count);

    @Select("SELECT order_id FROM payments WHERE followed = TRUE AND problem IS NULL LIMIT #{count}")
    List<String> followedWithoutProblem(int count);

    @Update("<script>UPDATE payments FORCE INDEX (PRIMARY) SET problem = LEFT(#{problem}, 500) WHERE order_id IN "
            + OrderMapper.IDS + " AND followed</script>")
    void noteProblemOnAll(List<String> ids, String problem);
}
