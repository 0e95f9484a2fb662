/** What the catalog and the other services tell each other. */
@NullMarked
package dev.stampede.common.catalog;

import org.jspecify.annotations.NullMarked;
