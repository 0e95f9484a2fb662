/** The home page's ads. */
@NullMarked
package dev.stampede.catalog.ad;

import org.jspecify.annotations.NullMarked;
