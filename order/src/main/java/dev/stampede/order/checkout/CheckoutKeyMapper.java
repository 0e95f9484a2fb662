package dev.stampede.order.checkout;

import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code checkout_keys}: which order each idempotency key made. The SQL is hand-written because MyBatis-Plus
 * does not support a primary key of several columns.
 */
@Mapper
interface CheckoutKeyMapper {

    record UsedKey(@Nullable Long expectedTotalCents, String orderId) {}

    @Select(
            "SELECT expected_total_cents, order_id FROM checkout_keys WHERE buyer_id = #{buyerId} AND request_key = #{key}")
    Optional<UsedKey> find(long buyerId, String key);

    @Insert("""
            INSERT INTO checkout_keys (buyer_id, request_key, expected_total_cents, order_id)
            VALUES (#{request.buyerId}, #{request.key}, #{request.expectedTotalCents}, #{orderId})""")
    void insert(CheckoutRequest request, String orderId);
}
