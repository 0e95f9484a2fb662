/** Redis, as a service uses it that must go on without it. */
@NullMarked
package dev.stampede.catalog.redis;

import org.jspecify.annotations.NullMarked;
