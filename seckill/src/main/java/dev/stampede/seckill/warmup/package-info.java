/** The hidden sales of the warm-up. */
@NullMarked
package dev.stampede.seckill.warmup;

import org.jspecify.annotations.NullMarked;
