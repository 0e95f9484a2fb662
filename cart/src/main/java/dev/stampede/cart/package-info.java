/** The cart service: one Redis hash per buyer, from product id to quantity. */
@NullMarked
package dev.stampede.cart;

import org.jspecify.annotations.NullMarked;
