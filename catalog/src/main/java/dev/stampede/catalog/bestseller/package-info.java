/** The products that have sold most. */
@NullMarked
package dev.stampede.catalog.bestseller;

import org.jspecify.annotations.NullMarked;
