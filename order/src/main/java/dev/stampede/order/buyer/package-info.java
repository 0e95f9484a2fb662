/** What auth does with a buyer's orders: mail about them, and erasing the personal data in them. */
@NullMarked
package dev.stampede.order.buyer;

import org.jspecify.annotations.NullMarked;
