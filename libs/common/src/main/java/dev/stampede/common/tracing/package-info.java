/** Traces, with OpenTelemetry. Nothing here exists at run time unless {@code stampede.tracing.url} is set. */
@NullMarked
package dev.stampede.common.tracing;

import org.jspecify.annotations.NullMarked;
