/** Orders, as their buyers and the admin see them. */
@NullMarked
package dev.stampede.order.orders;

import org.jspecify.annotations.NullMarked;
