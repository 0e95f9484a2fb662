/** Answers "sold out" from memory, while a lease from Redis makes that exact. */
@NullMarked
package dev.stampede.gateway.soldout;

import org.jspecify.annotations.NullMarked;
