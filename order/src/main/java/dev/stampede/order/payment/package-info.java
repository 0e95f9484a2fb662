/** An order's money: starting a payment, and following it to a paid order, a freed unit or a refund. */
@NullMarked
package dev.stampede.order.payment;

import org.jspecify.annotations.NullMarked;
