/** The purchase fast lane: sold out is answered from memory, and the rest travel to seckill in batches. */
@NullMarked
package dev.stampede.gateway.purchase;

import org.jspecify.annotations.NullMarked;
