/** What every command needs: flags as people type them, output, other programs, and waiting. */
@NullMarked
package dev.stampede.cli.terminal;

import org.jspecify.annotations.NullMarked;
