/** Converts what an earlier release has stored in Redis. */
@NullMarked
package dev.stampede.seckill.upgrade;

import org.jspecify.annotations.NullMarked;
