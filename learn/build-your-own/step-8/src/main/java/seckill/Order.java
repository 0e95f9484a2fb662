package seckill;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** A row of {@code orders}. Its status changes only through the guarded statements of {@link OrderMapper}. */
@TableName("orders")
record Order(@TableId Long id, long saleId, long buyer, Status status) {

    enum Status {
        UNPAID,
        PAID,
        /** Is cancelled, and its unit may not be back in Redis yet. */
        CANCELLING,
        CANCELLED
    }
}
