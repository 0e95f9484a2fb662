/** Pushes a sale, and a buyer's tickets in it, to the pages that have it open. */
@NullMarked
package dev.stampede.gateway.events;

import org.jspecify.annotations.NullMarked;
