package seckill;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** A row of {@code orders}. */
@TableName("orders")
record Order(@TableId Long id, long saleId, long buyer) {}
