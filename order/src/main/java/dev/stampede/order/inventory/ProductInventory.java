package dev.stampede.order.inventory;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;

/** How many units of a product carts can still buy. A product that was never restocked has no row. */
@TableName("inventory")
public record ProductInventory(@TableId(type = IdType.INPUT) Long productId, long available) {}
