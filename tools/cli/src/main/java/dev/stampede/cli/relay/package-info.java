/** A TCP relay between a shop's processes, which can slow or cut any link. It needs no root. */
@NullMarked
package dev.stampede.cli.relay;

import org.jspecify.annotations.NullMarked;
