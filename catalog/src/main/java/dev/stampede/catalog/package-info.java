/** The catalog service: what the shop sells. */
@NullMarked
package dev.stampede.catalog;

import org.jspecify.annotations.NullMarked;
