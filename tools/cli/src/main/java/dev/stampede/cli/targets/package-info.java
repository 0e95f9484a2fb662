/** The shop under test, seen from outside: how to start it, make a sale, buy, cancel, and read what it has stored. */
@NullMarked
package dev.stampede.cli.targets;

import org.jspecify.annotations.NullMarked;
