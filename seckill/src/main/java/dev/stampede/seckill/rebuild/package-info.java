/** Putting sales into Redis. Loading a sale and repairing one are the same work. */
@NullMarked
package dev.stampede.seckill.rebuild;

import org.jspecify.annotations.NullMarked;
