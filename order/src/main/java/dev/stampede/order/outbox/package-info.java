/** Telling seckill what became of its tickets, whatever crashes in between. */
@NullMarked
package dev.stampede.order.outbox;

import org.jspecify.annotations.NullMarked;
