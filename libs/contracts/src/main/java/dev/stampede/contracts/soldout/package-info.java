/** The sold-out lease, as seckill hands it to the gateway. */
@NullMarked
package dev.stampede.contracts.soldout;

import org.jspecify.annotations.NullMarked;
