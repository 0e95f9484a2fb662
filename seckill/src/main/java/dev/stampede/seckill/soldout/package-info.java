/** Grants sold-out leases. */
@NullMarked
package dev.stampede.seckill.soldout;

import org.jspecify.annotations.NullMarked;
