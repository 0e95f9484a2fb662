/** Lets a merchant try their own settings against the payment provider. */
@NullMarked
package dev.stampede.order.merchantcheck;

import org.jspecify.annotations.NullMarked;
