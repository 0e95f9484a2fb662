/** From a cart in Redis to an order in MySQL. */
@NullMarked
package dev.stampede.order.checkout;

import org.jspecify.annotations.NullMarked;
