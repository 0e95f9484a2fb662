/** The drill {@code payment-rush}: every winner of a sale asks for a payment code at once. */
@NullMarked
package dev.stampede.cli.rush;

import org.jspecify.annotations.NullMarked;
