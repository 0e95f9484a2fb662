/** Trades, which WeChat also calls transactions: prepay, query, close and pay. */
@NullMarked
package dev.stampede.sandbox.trade;

import org.jspecify.annotations.NullMarked;
