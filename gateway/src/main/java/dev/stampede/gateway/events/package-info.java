/** Tells buyers of changes to their tickets, as server-sent events. The gateway holds the connections. */
@NullMarked
package dev.stampede.gateway.events;

import org.jspecify.annotations.NullMarked;
