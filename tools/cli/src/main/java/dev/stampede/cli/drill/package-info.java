/** Breaking a shop under a crowd, and checking its promises afterwards. */
@NullMarked
package dev.stampede.cli.drill;

import org.jspecify.annotations.NullMarked;
