/** What the services agree on for the warm-up. */
@NullMarked
package dev.stampede.common.warmup;

import org.jspecify.annotations.NullMarked;
