/** How often each product was looked at: counted in memory, totalled in Redis, saved in MySQL. */
@NullMarked
package dev.stampede.catalog.views;

import org.jspecify.annotations.NullMarked;
