/** Keeps the warm-up's orders out of MySQL. */
@NullMarked
package dev.stampede.order.warmup;

import org.jspecify.annotations.NullMarked;
