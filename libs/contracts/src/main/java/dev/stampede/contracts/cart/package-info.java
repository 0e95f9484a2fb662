/** What order asks the cart at checkout. */
@NullMarked
package dev.stampede.contracts.cart;

import org.jspecify.annotations.NullMarked;
