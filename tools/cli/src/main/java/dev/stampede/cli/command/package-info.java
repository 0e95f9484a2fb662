/** What every command shares. */
@NullMarked
package dev.stampede.cli.command;

import org.jspecify.annotations.NullMarked;
