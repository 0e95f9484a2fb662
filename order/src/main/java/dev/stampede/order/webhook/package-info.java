/** Tells other systems of orders, as the Standard Webhooks specification says. */
@NullMarked
package dev.stampede.order.webhook;

import org.jspecify.annotations.NullMarked;
