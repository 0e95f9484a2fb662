/** Redis keys, and the circuit breaker that lets the catalog work without Redis. */
@NullMarked
package dev.stampede.catalog.redis;

import org.jspecify.annotations.NullMarked;
