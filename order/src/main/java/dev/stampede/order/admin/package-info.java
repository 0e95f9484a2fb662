/** Everybody's orders, refunds, and the check of the merchant's settings. */
@NullMarked
package dev.stampede.order.admin;

import org.jspecify.annotations.NullMarked;
