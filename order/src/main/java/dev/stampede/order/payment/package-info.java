/** Payments: starting one, and polling it until the order is paid, has ended unpaid, or is refunded. */
@NullMarked
package dev.stampede.order.payment;

import org.jspecify.annotations.NullMarked;
