/** The purchase route. It reads each purchase, and sends the purchases to seckill in batches. */
@NullMarked
package dev.stampede.gateway.purchase;

import org.jspecify.annotations.NullMarked;
