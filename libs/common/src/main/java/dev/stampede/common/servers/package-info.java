/** A MySQL and a Redis that the shop does not start itself: their addresses, TLS, and what it needs of them. */
@NullMarked
package dev.stampede.common.servers;

import org.jspecify.annotations.NullMarked;
