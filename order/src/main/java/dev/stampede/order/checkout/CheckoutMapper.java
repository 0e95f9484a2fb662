package dev.stampede.order.checkout;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The tables {@code last_checkouts} and {@code checkout_keys}. */
@Mapper
interface CheckoutMapper {

    /** Number 0, with no order, before the buyer's first. */
    record Last(long buyerId, long number, @Nullable String orderId, boolean stillInCart) {}

    record Keyed(@Nullable Long expectedTotalCents, String orderId) {}

    @Insert("INSERT INTO last_checkouts (buyer_id) VALUES (#{buyerId}) ON DUPLICATE KEY UPDATE buyer_id = buyer_id")
    void open(long buyerId);

    @Select("SELECT * FROM last_checkouts WHERE buyer_id = #{buyerId}")
    Last last(long buyerId);

    /** False if another checkout has followed that one. */
    @Update("""
            UPDATE last_checkouts SET number = number + 1, order_id = #{orderId}, still_in_cart = TRUE
            WHERE buyer_id = #{last.buyerId} AND number = #{last.number}""")
    boolean follow(Last last, String orderId);

    @Update("UPDATE last_checkouts SET still_in_cart = FALSE WHERE buyer_id = #{buyerId} AND number = #{number}")
    void markRemoved(long buyerId, long number);

    @Select("SELECT * FROM last_checkouts WHERE still_in_cart = TRUE LIMIT #{count}")
    List<Last> stillInCarts(int count);

    @Select(
            "SELECT expected_total_cents, order_id FROM checkout_keys WHERE buyer_id = #{buyerId} AND request_key = #{key}")
    Optional<Keyed> withKey(long buyerId, String key);

    @Insert("""
            INSERT INTO checkout_keys (buyer_id, request_key, expected_total_cents, order_id)
            VALUES (#{buyerId}, #{key}, #{expectedTotalCents}, #{orderId})""")
    void recordKey(long buyerId, String key, @Nullable Long expectedTotalCents, String orderId);
}
