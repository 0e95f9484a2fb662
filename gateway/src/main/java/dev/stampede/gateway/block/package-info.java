/** Refuses blocked accounts, whose tokens are still good. */
@NullMarked
package dev.stampede.gateway.block;

import org.jspecify.annotations.NullMarked;
