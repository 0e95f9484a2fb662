/** Warming the purchase path up before a crowd comes. */
@NullMarked
package dev.stampede.gateway.warmup;

import org.jspecify.annotations.NullMarked;
