/** Checking Redis against MySQL. */
@NullMarked
package dev.stampede.seckill.audit;

import org.jspecify.annotations.NullMarked;
