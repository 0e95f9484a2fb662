/** Telling the merchant, again and again until it acknowledges. */
@NullMarked
package dev.stampede.sandbox.callback;

import org.jspecify.annotations.NullMarked;
