/** The guards: how many units of a sale are held, in all and by each buyer. */
@NullMarked
package dev.stampede.order.ledger;

import org.jspecify.annotations.NullMarked;
