/** The sold-out lease, as seckill hands it to the gateway. */
@NullMarked
package dev.stampede.common.soldout;

import org.jspecify.annotations.NullMarked;
