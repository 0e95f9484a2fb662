/** Nine ways to take a unit of stock. Each is one short class. */
@NullMarked
package dev.stampede.labs.strategies;

import org.jspecify.annotations.NullMarked;
