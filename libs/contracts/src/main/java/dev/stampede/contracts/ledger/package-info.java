/** What seckill asks order about a sale's stored orders. */
@NullMarked
package dev.stampede.contracts.ledger;

import org.jspecify.annotations.NullMarked;
