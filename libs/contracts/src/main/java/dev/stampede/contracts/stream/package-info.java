/** The Redis streams that carry tickets from seckill to order. */
@NullMarked
package dev.stampede.contracts.stream;

import org.jspecify.annotations.NullMarked;
