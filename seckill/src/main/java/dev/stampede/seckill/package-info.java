/** The seckill service: sales, their stock in Redis, and the tickets that buyers win. */
@NullMarked
package dev.stampede.seckill;

import org.jspecify.annotations.NullMarked;
