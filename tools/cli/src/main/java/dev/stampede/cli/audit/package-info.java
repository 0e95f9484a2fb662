/** The shop's own audit and a check of its draws, from the command line. */
@NullMarked
package dev.stampede.cli.audit;

import org.jspecify.annotations.NullMarked;
