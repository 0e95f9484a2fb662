/** The shop's own audit, from the command line. */
@NullMarked
package dev.stampede.cli.audit;

import org.jspecify.annotations.NullMarked;
