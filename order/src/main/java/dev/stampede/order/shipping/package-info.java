/** An order's address and shipment. Neither changes its status. */
@NullMarked
package dev.stampede.order.shipping;

import org.jspecify.annotations.NullMarked;
