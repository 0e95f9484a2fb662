package seckill;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** A row of {@code orders}. It remembers the key of the purchase that made it. */
@TableName("orders")
record Order(@TableId Long id, long saleId, long buyer, String idempotencyKey) {}
