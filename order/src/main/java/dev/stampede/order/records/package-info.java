/** What seckill may ask about a sale's orders, to rebuild it or to audit it. */
@NullMarked
package dev.stampede.order.records;

import org.jspecify.annotations.NullMarked;
