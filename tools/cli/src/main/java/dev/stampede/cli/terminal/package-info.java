/** What a command shows to the person who runs it. */
@NullMarked
package dev.stampede.cli.terminal;

import org.jspecify.annotations.NullMarked;
