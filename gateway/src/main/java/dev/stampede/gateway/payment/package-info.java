/** What the gateway adds to a winner's requests: the buyer's address, and a report if they must wait or are refused. */
@NullMarked
package dev.stampede.gateway.payment;

import org.jspecify.annotations.NullMarked;
