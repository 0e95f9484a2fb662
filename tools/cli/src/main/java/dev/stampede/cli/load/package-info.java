/** The command {@code load}: a crowd against new sales of a shop that is running. */
@NullMarked
package dev.stampede.cli.load;

import org.jspecify.annotations.NullMarked;
