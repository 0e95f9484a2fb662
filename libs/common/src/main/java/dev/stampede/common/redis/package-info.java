/** Reaching Redis, whether it is one server, a master under Sentinel, or a cluster. */
@NullMarked
package dev.stampede.common.redis;

import org.jspecify.annotations.NullMarked;
