/** Products. */
@NullMarked
package dev.stampede.catalog.product;

import org.jspecify.annotations.NullMarked;
