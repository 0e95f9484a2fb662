/** Warming the purchase path up before a crowd comes. */
@NullMarked
package dev.stampede.gateway.rehearsal;

import org.jspecify.annotations.NullMarked;
