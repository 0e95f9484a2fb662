package dev.stampede.sandbox.refund;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code refunds}. */
@TableName("refunds")
record Refund(
        @TableId(type = IdType.INPUT) String outRefundNo,
        String refundId,
        String outTradeNo,
        long refundCents,
        @Nullable String notifyUrl,
        Instant createdAt,
        @Nullable Instant endedAt,
        Status status,
        long queries) {

    enum Status {
        PROCESSING,
        SUCCESS,
        CLOSED,
        ABNORMAL
    }
}
