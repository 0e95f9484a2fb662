/**
 * Caffeine in front of Redis in front of MySQL. Reads start at {@link dev.stampede.catalog.cache.TwoLevelCache}, and
 * writes at {@link dev.stampede.catalog.cache.CacheInvalidator}.
 */
@NullMarked
package dev.stampede.catalog.cache;

import org.jspecify.annotations.NullMarked;
