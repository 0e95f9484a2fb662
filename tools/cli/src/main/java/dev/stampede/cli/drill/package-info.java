/** The command {@code drill}: starts a throwaway shop, breaks it under a crowd, and checks its promises. */
@NullMarked
package dev.stampede.cli.drill;

import org.jspecify.annotations.NullMarked;
