/** What the order service tells the cart service at checkout. */
@NullMarked
package dev.stampede.common.cart;

import org.jspecify.annotations.NullMarked;
