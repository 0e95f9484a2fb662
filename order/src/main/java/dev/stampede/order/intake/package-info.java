/** From Redis's streams into MySQL. */
@NullMarked
package dev.stampede.order.intake;

import org.jspecify.annotations.NullMarked;
