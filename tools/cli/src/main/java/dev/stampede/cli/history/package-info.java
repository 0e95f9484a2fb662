/** What each buyer asked and was told, and which faults there were. Times are epoch milliseconds by the shop's clock. */
@NullMarked
package dev.stampede.cli.history;

import org.jspecify.annotations.NullMarked;
