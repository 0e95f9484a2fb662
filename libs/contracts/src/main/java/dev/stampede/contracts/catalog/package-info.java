/** What the catalog and the other services tell each other about products. */
@NullMarked
package dev.stampede.contracts.catalog;

import org.jspecify.annotations.NullMarked;
