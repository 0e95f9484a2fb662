/** The HTML report of {@code load} and {@code bench}: one page, with no script and no other file. */
@NullMarked
package dev.stampede.cli.report;

import org.jspecify.annotations.NullMarked;
