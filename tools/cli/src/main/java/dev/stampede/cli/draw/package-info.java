/** The draw that orders a sale's line, worked out again from its seed. */
@NullMarked
package dev.stampede.cli.draw;

import org.jspecify.annotations.NullMarked;
