/** Calls to the seckill service's internal routes. */
@NullMarked
package dev.stampede.gateway.seckill;

import org.jspecify.annotations.NullMarked;
