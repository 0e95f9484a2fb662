/** Deciding purchases. */
@NullMarked
package dev.stampede.seckill.purchase;

import org.jspecify.annotations.NullMarked;
