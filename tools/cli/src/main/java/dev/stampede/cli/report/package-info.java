/** What a run ends with: text for the terminal, JSON, and for {@code load} and {@code bench} one HTML page. */
@NullMarked
package dev.stampede.cli.report;

import org.jspecify.annotations.NullMarked;
