/** Records order's spans of a purchase, and its payment. */
@NullMarked
package dev.stampede.order.tracing;

import org.jspecify.annotations.NullMarked;
