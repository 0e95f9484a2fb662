/** What seckill asks the order service. */
@NullMarked
package dev.stampede.seckill.ledger;

import org.jspecify.annotations.NullMarked;
