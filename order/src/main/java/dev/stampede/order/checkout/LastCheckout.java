package dev.stampede.order.checkout;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A buyer's latest checkout.
 *
 * @param number counts the buyer's checkouts, and is the version for optimistic locking; 0 before the first
 * @param orderId null before the first checkout
 */
@TableName("last_checkouts")
record LastCheckout(
        @TableId(type = IdType.INPUT) Long buyerId,
        long number,
        @Nullable String orderId) {}
