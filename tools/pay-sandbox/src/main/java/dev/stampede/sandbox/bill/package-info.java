/** The trade bill: a file with one day's payments and refunds. */
@NullMarked
package dev.stampede.sandbox.bill;

import org.jspecify.annotations.NullMarked;
