/** What the gateway adds to a request for a payment code: the buyer's address, and a report if it is refused. */
@NullMarked
package dev.stampede.gateway.payment;

import org.jspecify.annotations.NullMarked;
