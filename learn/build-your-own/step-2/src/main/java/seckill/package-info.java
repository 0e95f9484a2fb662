/** A small seckill. Start reading at {@link seckill.PurchaseService}. */
@NullMarked
package seckill;

import org.jspecify.annotations.NullMarked;
