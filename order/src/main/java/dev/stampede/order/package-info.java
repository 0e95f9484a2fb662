/** The order service: it turns tickets into orders, and has the last word on stock. */
@NullMarked
package dev.stampede.order;

import org.jspecify.annotations.NullMarked;
