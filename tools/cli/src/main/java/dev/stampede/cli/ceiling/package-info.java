/** The fastest a server on this stack can answer, for figures to be measured against. */
@NullMarked
package dev.stampede.cli.ceiling;

import org.jspecify.annotations.NullMarked;
