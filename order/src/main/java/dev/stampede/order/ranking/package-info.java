/** How much of each product has been paid for, which the catalog ranks its best sellers by. */
@NullMarked
package dev.stampede.order.ranking;

import org.jspecify.annotations.NullMarked;
