/** What a product is called in a cart, a sale or an order. */
@NullMarked
package dev.stampede.catalog.name;

import org.jspecify.annotations.NullMarked;
