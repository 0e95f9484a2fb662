/** What the services agree on for the warm-up. */
@NullMarked
package dev.stampede.contracts.warmup;

import org.jspecify.annotations.NullMarked;
