package seckill;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** A row of {@code sales}. {@code stock} is the number of units that are left. */
@TableName("sales")
record Sale(@TableId Long id, int stock) {}
