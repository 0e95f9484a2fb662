/** Rate limits: token buckets in Redis, and local ones while Redis is away. */
@NullMarked
package dev.stampede.gateway.limit;

import org.jspecify.annotations.NullMarked;
