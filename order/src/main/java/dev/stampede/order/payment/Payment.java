package dev.stampede.order.payment;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The payment of one order. "Prepay" is WeChat Pay's name for the call that makes a payment code.
 *
 * @param nextPrepayAt no new code may be requested before this time, because a new code voids the last one
 * @param prepays how many times a code has been requested
 * @param transactionId the provider's id for the payment, once the buyer has paid
 * @param followed whether the payment is still polled, because money may yet be paid or refunded
 * @param problem why the last status check failed, for the admin
 */
@TableName("payments")
public record Payment(
        @TableId(type = IdType.INPUT) String orderId,
        @Nullable String codeUrl,
        Instant nextPrepayAt,
        int prepays,
        boolean cancelAsked,
        @Nullable String transactionId,
        boolean followed,
        @Nullable String problem) {}
