/** The shop's own metrics. */
@NullMarked
package dev.stampede.common.metrics;

import org.jspecify.annotations.NullMarked;
