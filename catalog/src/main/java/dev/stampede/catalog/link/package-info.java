/** Validation of links, and the pictures that the catalog serves itself. */
@NullMarked
package dev.stampede.catalog.link;

import org.jspecify.annotations.NullMarked;
