package seckill;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** A row of {@code sales}. {@code stock} is what the sale started with; Redis counts what is left. */
@TableName("sales")
record Sale(@TableId Long id, int stock) {}
