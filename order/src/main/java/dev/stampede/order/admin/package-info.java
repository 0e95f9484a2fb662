/** Everybody's orders, and refunds. */
@NullMarked
package dev.stampede.order.admin;

import org.jspecify.annotations.NullMarked;
