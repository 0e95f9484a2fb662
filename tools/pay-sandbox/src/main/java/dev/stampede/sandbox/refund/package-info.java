/** Refunds. */
@NullMarked
package dev.stampede.sandbox.refund;

import org.jspecify.annotations.NullMarked;
