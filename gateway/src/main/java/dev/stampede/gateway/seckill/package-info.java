/** Sends batches of purchases to the seckill service. */
@NullMarked
package dev.stampede.gateway.seckill;

import org.jspecify.annotations.NullMarked;
