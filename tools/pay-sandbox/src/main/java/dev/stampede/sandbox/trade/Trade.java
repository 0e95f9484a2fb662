package dev.stampede.sandbox.trade;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code trades}. The transaction id and the time of payment are set together. */
@TableName("trades")
public record Trade(
        @TableId(type = IdType.INPUT) String outTradeNo,
        String description,
        @Nullable String attach,
        String notifyUrl,
        long totalCents,
        TradeState state,
        String codeUrl,
        @Nullable String transactionId,
        @Nullable Instant paidAt,
        long queries) {}
