/** A sale as Redis has it: its keys, its counters, and the way to run a script on them. */
@NullMarked
package dev.stampede.seckill.stock;

import org.jspecify.annotations.NullMarked;
