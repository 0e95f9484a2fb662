/** Ordinary stock, which carts buy. A sale has stock of its own. */
@NullMarked
package dev.stampede.order.inventory;

import org.jspecify.annotations.NullMarked;
