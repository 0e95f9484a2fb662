/** A sale as MySQL has it. */
@NullMarked
package dev.stampede.seckill.sale;

import org.jspecify.annotations.NullMarked;
