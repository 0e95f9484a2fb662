/** Seeing what the shop does: metrics and request ids. */
@NullMarked
package dev.stampede.common.watch;

import org.jspecify.annotations.NullMarked;
