/** What the gateway tells order about requests for a payment code. */
@NullMarked
package dev.stampede.contracts.payment;

import org.jspecify.annotations.NullMarked;
