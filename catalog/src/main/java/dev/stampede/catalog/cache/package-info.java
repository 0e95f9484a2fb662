/** Caffeine in front of Redis in front of MySQL. Start at {@link dev.stampede.catalog.cache.Cache}. */
@NullMarked
package dev.stampede.catalog.cache;

import org.jspecify.annotations.NullMarked;
