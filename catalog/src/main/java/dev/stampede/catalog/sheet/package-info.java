/** The catalog as a spreadsheet: import by SKU, and export. */
@NullMarked
package dev.stampede.catalog.sheet;

import org.jspecify.annotations.NullMarked;
