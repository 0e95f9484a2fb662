/** Records seckill's spans of a purchase. */
@NullMarked
package dev.stampede.seckill.tracing;

import org.jspecify.annotations.NullMarked;
