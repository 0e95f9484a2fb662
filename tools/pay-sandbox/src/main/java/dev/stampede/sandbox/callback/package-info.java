/** Callbacks to the merchant, retried until it acknowledges them. */
@NullMarked
package dev.stampede.sandbox.callback;

import org.jspecify.annotations.NullMarked;
