/** What happens to a ticket after the purchase. */
@NullMarked
package dev.stampede.seckill.ticket;

import org.jspecify.annotations.NullMarked;
