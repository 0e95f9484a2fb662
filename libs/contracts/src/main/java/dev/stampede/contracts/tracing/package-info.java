/** Which purchases are traced, and the ids of their spans. */
@NullMarked
package dev.stampede.contracts.tracing;

import org.jspecify.annotations.NullMarked;
