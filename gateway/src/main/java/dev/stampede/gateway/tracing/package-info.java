/** Begins the trace of a purchase. */
@NullMarked
package dev.stampede.gateway.tracing;

import org.jspecify.annotations.NullMarked;
