/** Reads a spreadsheet that an admin sends, as CSV or .xlsx. Start at {@link dev.stampede.chassis.sheet.Sheet}. */
@NullMarked
package dev.stampede.chassis.sheet;

import org.jspecify.annotations.NullMarked;
